"""Just enough English to put the right article before a name, and to tell an acronym from shouting.

These are rules of thumb. A name that they cannot judge stays as it was typed.
"""

import re

import regex


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ARTICLES = _words("a an the some")
# Words that stand where an article would, or that never take one.
_DETERMINERS = _words("""
    my your his her its our their this that these those every any no me you myself yourself it him them us
    nothing something anything everything someone somebody nobody everyone two three four five six seven
    eight nine ten 1
""")
_TITLES = _words("mr mrs ms dr mount")
_ONE_OF_A_KIND = _words("""
    sun moon earth sky universe internet equator horizon alphabet weather future past usa uk ussr eu fbi cia
""")
# A capitalised name that ends in one of these takes "the": the Eiffel Tower, the Statue of Liberty.
_LANDMARKS = _words("tower statue wall ocean sea river desert canyon bridge building pole states kingdom")
_UNCOUNTED = _words("""
    water ice steam snow rain hail sleet fog mist frost dew lightning thunder sunshine sunlight moonlight
    wind fire smoke ash lava magma air oxygen hydrogen nitrogen carbon neon gas gasoline petrol diesel oil
    fuel coal charcoal sand mud dirt dust soil gravel clay grass moss hay seaweed algae coral ivy bamboo
    mold mould wood lumber timber paper cardboard plastic metal steel gold silver copper bronze brass tin
    zinc rust concrete cement asphalt granite quartz obsidian chalk wax glue tape ink paint glitter slime
    foam foil cotton wool silk leather denim nylon velvet yarn fabric fur hair skin blood sweat saliva snot
    poop poo pee urine vomit flesh soap shampoo toothpaste floss deodorant perfume lotion sunscreen makeup
    lipstick mascara bleach detergent medicine aspirin poison venom acid tobacco dynamite pollen confetti
    powder lint linen liquor slush paste wallpaper sandpaper firewood plankton food bread toast butter
    cheese cheddar mozzarella cream milk yogurt yoghurt honey jam jelly syrup sugar salt cinnamon ginger
    garlic parsley basil vanilla flour dough yeast rice pasta spaghetti macaroni lasagna ramen sushi curry
    soup stew cereal oatmeal porridge granola popcorn corn wheat barley chocolate candy gum caramel fudge
    licorice liquorice custard pudding meat beef pork bacon ham mutton veal venison salami pepperoni jerky
    seafood tofu hummus guacamole salsa kimchi ketchup mustard mayonnaise mayo sauce gravy vinegar broccoli
    spinach lettuce celery kale asparagus cauliflower rhubarb coleslaw tiramisu coffee tea cocoa juice
    lemonade soda cola cider beer wine champagne whiskey whisky vodka rum gin alcohol breakfast lunch dinner
    supper money cash furniture luggage baggage jewelry jewellery underwear armor armour equipment garbage
    trash rubbish litter laundry mail traffic homework work electricity energy gravity magnetism radiation
    heat friction matter antimatter space time nature life death love hate anger fear joy hope luck peace
    freedom justice friendship courage wisdom knowledge truth beauty boredom anxiety depression sleep
    silence infinity magic music jazz rap art poetry anime history science math chemistry geography geometry
    algebra astronomy philosophy democracy evolution inflation pollution cancer flu asthma acne soccer
    tennis golf hockey rugby badminton polo lacrosse archery karate judo yoga ballet chess poker bingo
    origami twine pottery playdough blackjack snooker ping-pong tic-tac-toe taekwondo fu superglue mouthwash
    cologne sunblock gloss balm polish varnish tinsel calamari krill covid reality intelligence media
    sweetcorn maize margarine lasagne ravioli bolognese gingerbread gelato gelatin toffee marmalade ale
    lager lavender kelp holly mistletoe summer winter autumn wifi wi-fi dna ai purple blue red green yellow
    pink black white
""")
_UNCOUNTED_ENDING = re.compile(
    r"(?<!wit)(?<!har)(?<!lio)ness$|(?<!pr)(?<!organ)ism$|ology$|ware$|wear$"
    r"|(?<!stad)(?<!r)(?<!\bpod)(?<!nas)(?<!geran)ium$"
    r"|[aeiouy].*(?<!str)(?<![px]w)(?<!cew)ing$"
)
_PLURALS = _words(
    "people children men women teeth feet mice geese lice dice cattle police bacteria fungi cacti"
)
_PLURAL_ENDING = re.compile(r"..(?<![su'’])(?<![^k]i)s$")
# Nouns that take "a" despite their ending, and everyday ones that a phone's capital does not make a name.
_COUNTED = _words("""
    building painting drawing ceiling earring dumpling duckling starling lemming herring wedding meeting
    viking sibling seedling sapling stocking awning railing lens atlas canvas thermos rhinoceros pancreas
    species piñata café jalapeño éclair animal bird fish insect bug dog puppy cat kitten horse pony donkey
    cow bull pig sheep lamb goat chicken hen rooster duck goose swan owl eagle hawk falcon parrot crow
    pigeon penguin flamingo ostrich peacock wolf fox bear panda lion tiger leopard cheetah elephant giraffe
    zebra hippo rhino camel llama deer moose monkey ape gorilla kangaroo koala sloth rabbit bunny hamster
    mouse rat squirrel beaver otter raccoon hedgehog bat seal whale dolphin shark octopus squid crab lobster
    eel frog toad snake lizard turtle tortoise crocodile alligator dinosaur spider ant bee wasp beetle moth
    mosquito worm snail dragon unicorn ghost monster zombie vampire alien robot witch wizard human person
    man woman boy girl baby teacher doctor tree flower plant leaf cactus mushroom apple banana lemon peach
    pear grape mango pineapple potato tomato carrot onion egg pizza burger sandwich taco cake cookie donut
    pie chair table desk bed sofa couch pillow blanket lamp door window mirror clock watch candle key toilet
    fridge oven toaster microwave spoon fork knife plate bowl cup mug bottle box bag pen pencil book
    umbrella hammer ladder phone computer laptop keyboard camera television radio car truck bus train plane
    airplane helicopter rocket boat ship bike bicycle shoe sock hat shirt coat ring ball balloon doll toy
    kite guitar piano drum violin sword gun house castle school hospital bridge mountain volcano river lake
    island cloud rainbow star planet stone
""")
_COUNTED_ENDING = re.compile(
    r"..(?:fish|bird|fly|berry|saurus|worm|snake|hound|melon|flower|brush|board|phone|scope|meter|cycle)$"
)
_NATIONALITIES = _words("""
    african american arabian asian australian brazilian british canadian chinese dutch egyptian english
    european french german greek indian irish italian japanese korean mexican persian roman russian scottish
    siamese siberian spanish swedish swiss tasmanian turkish christmas easter halloween
""")
# Acronyms without a vowel need no list.
_ACRONYMS = _words("""
    ai atm atv cia cpu diy dna eu fbi fifa gpu iss mri nasa nato nba pdf sos suv uae ufo uk usa usb ussr
""")
_NOT_ACRONYMS = _words("mr mrs ms dr st s t")
_NAMED_ACRONYMS = _words("ai diy dna fifa nasa nato bts kfc cnn html css php")

_WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:['’]\p{L}+)?")
_ENGLISH_LOOKING = regex.compile(r"[\p{Latin}\d][\p{Latin}\d '’.,&/()-]*")
_CAPITALISED = regex.compile(r"\p{Lu}\p{Ll}[\p{Ll}-]*")
# Words that can only be spelt out: TV, PS5, R2D2.
_UNSPEAKABLE = re.compile(r"[^aeiouy]+|\D*\d.*")
_AFTER_THE_NOUN = re.compile(r" (?:of|in|on|with|for|from|that|who|which) | ?\(|, ", re.IGNORECASE)
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![dmn])|u[bfkrstv][aeiou]|ukr|eu|ewe|one\b|once|oui)[aeioué]"
    r"|h(?:our|onest|onou?r|eir)|x[^aeiouy]|8|1[18](?!\d)"
)


def calmed(text: str) -> str:
    """Text in capitals brought down to lower case, except for its acronyms. Other text is unchanged."""
    if not text.isupper():
        return text
    return _WORD.sub(lambda word: word[0] if _is_acronym(word[0]) else word[0].lower(), text)


def _is_acronym(word: str) -> bool:
    lower = word.lower()
    if not word.isascii() or lower in _NOT_ACRONYMS:
        return False
    return lower in _ACRONYMS or lower == "i" or bool(_UNSPEAKABLE.fullmatch(lower))


def with_article(name: str) -> str:
    """The name with "a", "an" or "the" if English wants one, and without a capital that a phone added."""
    if not _ENGLISH_LOOKING.fullmatch(name):
        first, _, rest = name.partition(" ")
        return f"{first.lower()} {rest}" if rest and first.lower() in _ARTICLES else name
    if name.count(".") < 2:
        name = calmed(name)
    first, _, rest = name.partition(" ")
    if rest and first.lower() in _ARTICLES:
        return f"{first.lower()} {rest.lower() if rest.istitle() and rest.lower() in _COUNTED else rest}"
    if first.lower() in _DETERMINERS:
        return name.lower() if rest.islower() else name
    if first.lower().rstrip(".") in _TITLES or (first.endswith(("'s", "’s")) and not rest):
        return name
    noun = _AFTER_THE_NOUN.split(name, maxsplit=1)[0].rpartition(" ")[2]
    if name.lower() in _ONE_OF_A_KIND:
        return name if name == "Earth" else f"the {name}"
    if _is_proper(noun, name):
        return f"the {name}" if rest and noun.lower() in _LANDMARKS else name
    if name[1:].islower() and _CAPITALISED.fullmatch(first) and first.lower() not in _NATIONALITIES:
        name = name.lower()
    return f"{_indefinite(name)} {name}" if _is_counted(noun.lower(), name) else name


def _is_proper(noun: str, name: str) -> bool:
    lower = noun.lower()
    if noun.isupper():
        return not noun.isalpha() or lower in _NAMED_ACRONYMS
    if not noun[:1].isupper():
        return False
    if noun[1:2] == "-":
        return not noun[2:].islower()
    # A lone capital may be a phone's doing, so a word that is known to be ordinary outweighs it.
    ordinary = lower in _COUNTED or lower in _UNCOUNTED or _COUNTED_ENDING.search(lower)
    return not (ordinary and name[1:].islower())


def _is_counted(noun: str, name: str) -> bool:
    if noun in _COUNTED:
        return True
    # Accents suggest another language, where an English article would be out of place.
    if not name.isascii() or len(noun) < 2 or not noun[0].isalpha():
        return False
    if noun in _UNCOUNTED or noun in _PLURALS:
        return False
    return not (_UNCOUNTED_ENDING.search(noun) or _PLURAL_ENDING.search(noun))


def _indefinite(name: str) -> str:
    first = re.split(r"[ .-]", name, maxsplit=1)[0]
    spelt_out = first[:1].isalpha() and (len(first) == 1 or first.isupper() or _UNSPEAKABLE.fullmatch(first))
    vowel = first[0].lower() in "aefhilmnorsx" if spelt_out else _VOWEL_SOUND.match(name.lower())
    return "an" if vowel else "a"
