"""The lists of words, and of their endings, by which english.py judges a name."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the some")
# Words that stand where an article would, or that never take one.
DETERMINERS = _words("""
    my your his her its our their this that these those every any no me you myself yourself it him them us
    nothing something anything everything someone somebody nobody everyone two three four five six seven
    eight nine ten 1
""")
SMALL_WORDS = _words("a an the of and in on to for de da van von")
TITLES = _words("mr mrs ms dr mount")
ONE_OF_A_KIND = _words("""
    sun moon earth sky universe internet equator horizon alphabet weather future past usa uk ussr eu fbi cia
""")
# A capitalised name that ends in one of these takes "the": the Eiffel Tower, the Statue of Liberty.
LANDMARKS = _words("tower statue wall ocean sea river desert canyon bridge building pole states kingdom")
UNCOUNTED = _words("""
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
    pink black white quinoa couscous bulgur tahini pesto miso wasabi matcha kombucha boba tempeh falafel
    feta brie paneer naan risotto paella gnocchi pho dal turmeric cumin paprika oregano thyme cilantro
    arugula
""")
UNCOUNTED_ENDING = re.compile(
    r"(?<!wit)(?<!har)(?<!lio)ness$|(?<!pr)(?<!organ)ism$|ology$|ware$|wear$"
    r"|(?<!stad)(?<!r)(?<!\bpod)(?<!nas)(?<!geran)ium$"
    r"|[aeiouy].*(?<!str)(?<![px]w)(?<!cew)ing$"
)
PLURALS = _words(
    "people children men women teeth feet mice geese lice dice cattle police bacteria fungi cacti"
)
PLURAL_ENDING = re.compile(r"..(?<![su'’])(?<![^k]i)s$")
# Nouns that take "a" despite their ending, and everyday ones that a phone's capital does not make a name.
COUNTED = _words("""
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
    island cloud rainbow star planet stone ox yak emu elk gnu cod hog ram fly flea gnat hare mole vole mule
    newt wren dove gull lark kiwi puma lynx boar orca carp tuna clam slug dodo oak fig pea plum lime nut van
    jet cab pan pot jar can mop rug axe saw nail cap tie boot belt desk fan bell coin arm leg eye ear nose
    hand
""")
COUNTED_ENDING = re.compile(
    r"..(?:fish|bird|fly|berry|saurus|worm|snake|hound|melon|flower|brush|board|phone|scope|meter|cycle)$"
)
# Everyday words that begin a name, where a capital is likely a phone's doing: "Polar bear", but "Mars bar".
MODIFIERS = _words("""
    big small little giant great wild hot cold old new electric polar grizzly brown grey gray golden orange
    sea killer guinea garden kitchen bath beach office traffic street road credit video remote alarm light
    washing vacuum frying dining swimming sleeping shopping sewing tennis roller rubber teddy peanut fried
    baked sweet solar mobile cell smart game playing police post train tooth nail pine palm fruit bald
""")
# Acronyms without a vowel need no list.
ACRONYMS = _words("""
    ai atm atv cia cpu diy dna eu fbi fifa gpu iss mri nasa nato nba pdf sos suv uae ufo uk usa usb ussr
""")
NOT_ACRONYMS = _words("mr mrs ms dr st s t")
NAMED_ACRONYMS = _words("ai diy dna fifa nasa nato bts kfc cnn html css php")
