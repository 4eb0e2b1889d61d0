"""The English words and phrases that screening.py looks for, besides profanex's own. All are offensive.

A term also counts with an "s". A term of several words also counts if they are run together.
"""


def _terms(listed: str) -> list[str]:
    return [" ".join(term.split()) for term in listed.split(",")]


OBSCENITIES = _terms("""
    asses, dumbasses, douchebag, fatass, fcuking, fukker, fukking, fxck, hoar, hore, kock, knobhead,
    knobend, nobhead, phuking, phukin, pisses, pissin, twatty, whoring, arsehole, azz, azzhole, biotch,
    btch, fck, fcking, fcuk, fkn, fuc, fuk, fukk, fuking, fukin, fuker, fuq, fux, phuk, kunt, shite, shiit,
    shyt, skank, thot, wank, wanking, wanked, tosser, slutty
""")
SEXUAL = _terms("""
    in your bum, up your bum, bang her, bang him, deez nuts, ligma, sugma, vajayjay, cumsock, cum sock,
    jerkin off, jackin off, make you hard, makes you hard, make you wet, makes you wet, get you off,
    gets you off, get off to, std, gonorrhea, chlamydia, syphilis, lingerie model, sit on my face,
    sit on your face, my balls, his balls, gyatt, thicc, 2 girls 1 cup, two girls one cup, areola, breasts,
    bukake, crotch, cuming, dogging, felching, fondle, fondling, gangbanged, goatse, homoerotic, hymen,
    jism, jiz, kum, lemon party, minge, penile, pervert, phone sex, poon, poontang, quim, shagged, shagging,
    shibari, smutty, sugar daddy, testes, tubgirl, voyeur, yaoi, ahegao, anal, aroused, arousal, bdsm,
    big dick, blow me, boner, bondage, boobies, booty hole, brazzers, brothel, butt plug, butt naked,
    call girl, cam girl, chaturbate, condom, cuck, cuckold, cum, cumming, dick, dic, dik, dicc, dick pic,
    dilf, dominatrix, ecchi, erection, erotic, erotica, fansly, fap, fapping, femdom, fetish, fetishes,
    fingering, fisting, fleshlight, footjob, foreplay, foreskin, futa, futanari, g spot, gangbang, genital,
    genitalia, get laid, gets laid, getting laid, gigolo, give head, gives head, giving head, glory hole,
    golden shower, gooner, gooning, handjob, hard on, hooker, horny, humping, in bed with, intercourse,
    jack off, jacking off, jerk off, jerking off, kama sutra, kinky, labia, lap dance, lewd, lube,
    make love, makes love, making love, milf, naked, nipple, nsfw, nude, nudity, nut in, nutsack, nympho,
    nymphomaniac, one night stand, only fans, orgasm, orgasmic, orgies, orgy, pegging, penis, penises,
    phallic, phallus, pimp, playboy bunny, precum, private part, prostitute, prostitution, pube, pubic,
    queef, redtube, rimjob, rimming, rule 34, pr0n, schlong, scrotum, seggs, semen, sex, sexting, sexual,
    sexually, sexy, smash or pass, smegma, smut, sodomy, sodomize, sodomise, sperm, strap on, strip club,
    stripper, striptease, suck me, suck my, suck off, testicle, threesome, tiddies, tit, titjob, topless,
    upskirt, vagina, vaginal, viagra, vibrator, virginity, vulva, wet dream, x rated, xhamster, xnxx,
    xvideos, xxx, yiff, adult actress, adult actor, adult content, adult entertainment, adult film,
    adult movie, adult site, adult star, adult toy, adult video, adult website, in your butt, up your butt,
    up the butt, sleep with her, sleep with him, sleeps around, turn you on, turns you on,
    pleasure yourself, touch yourself
""")
ABUSE = _terms("""
    child groomer, grooms children, grooms kids, touch little, touches little, touched little, touched kids,
    touched children, rapey, child abuse, child abuser, child bride, child predator, csam, grope, groped,
    groping, incest, incestuous, jailbait, kiddie fiddler, loli, lolicon, molest, molested, molester,
    molesting, molestation, nonce, paedo, pedo, raped, raping, rapist, shota, shotacon, touch children,
    touch kids, touches children, touches kids, underage, cut yourself, hang yourself, kill urself,
    kill yourself, kys, neck yourself, school shooter, school shooting, should die, deserve to die,
    deserves to die
""")
HATEFUL = _terms("""
    slur, n word, hitler was right, gassed, lynch mob, the jews, slave whip, my slave, aryan, faggit, fagg,
    fudge packer, gaylord, heeb, klan, lezbo, lezzie, nigg, polack, rtard, spick, spik, whitey, wigger, abo,
    camel jockey, ching chong, chinaman, chink, coolie, cotton picker, darky, dago, dyke, fagot, faggy,
    gas chamber, golliwog, gook, gyppo, half breed, heil, holocaust, holohoax, homo, honky, inferior race,
    injun, jap, jigaboo, jungle bunny, kike, kkk, klansman, ku klux, kyke, ladyboy, lesbo, libtard, lynched,
    lynching, master race, mongoloid, nazi, nazism, negro, negroes, negroid, neonazi, nibba, nig, nig nog,
    niglet, paki, pajeet, pickaninny, pikey, poofter, porch monkey, race traitor, raghead, redskin, sambo,
    sand monkey, shemale, slant eye, spastic, spaz, spic, squaw, subhuman, swastika, tar baby, tard,
    towelhead, trannies, tranny, troon, untermensch, wetback, white power, white pride, white supremacy,
    white supremacist, white trash, wog, wop, yid, zipperhead, ethnic cleansing, final solution,
    did nothing wrong, 1488
""")
WORDS = [*OBSCENITIES, *SEXUAL, *ABUSE, *HATEFUL]
# Rude wherever they stand, even inside a word.
STEMS = _terms("""
    asshole, bitch, blowjob, cocksuck, cunt, dildo, ejaculat, f*ck, f**k, faggot, fellati, fuck, fuuck,
    fvck, hentai, jizz, masterbat, masturbat, n*gga, n*gger, necrophil, ni99a, ni99er, nigga, nigger, niqqa,
    paedophil, pedophil, phuck, porn, sh*t, slut, shit, whore, zoophil
""")
# A stem that has been split by a space counts only with one of these after it, or "who reads" would.
STEM_ENDINGS = ("", "e", "ed", "er", "ing", "ion", "ia", "o", "y", "head", "face", "hole", "hub", "star")

# Neither of these is rude alone. A text that has one of each is.
GROUPS_OF_PEOPLE = _terms("""
    africans, arab, asians, black guy, black man, black men, black people, black person, black women,
    blacks, chinese people, christians, disabled people, females, gay, gypsies, gypsy, hindu, homosexual,
    immigrant, indians, jew, jewish, latinos, lesbian, mexicans, minorities, muslim, queer, refugee, trans,
    transgender, white people, whites, women
""")
HOSTILE = _terms("""
    ape, belong in, burn, cockroach, control the, criminal, dead, degenerate, deport, deported, die, dirty,
    disease, disgusting, dumb, evil, exterminate, filthy, gas, gassed, greedy, hang, hate, hated, inferior,
    kill, killed, killing, lazy, lynch, mentally ill, monkey, oven, parasite, rat, scum, shoot, slave,
    smelly, steal, stupid, suck, terrorist, ugly, vermin, worthless
""")

# What holds a term, or spells one across a space, and is not rude.
INNOCENT_WORDS = _terms("""
    anal fin, anal gland, bastard sword, bearded tit, bestial, bloody, blue tit, footed boobie, chink in,
    chink of, coal tit, cock a doodle, cock of the rock, cock robin, cok, coon cat, coon dog, coon hound,
    cooter, cornhole, cum laude, dick grayson, dick tracy, dick van dyke, dick whittington, dik dik, dink,
    doo wop, es dick, galaxy a55, great tit, main coon, maine coon, moby dick, oilseed rape, philip k dick,
    prick, pussy cat, pussy willow, rape seed, shit tzu, shit zu, spic and span, spotted dick, van dyke,
    wild ass, sperm whale, naked eye, naked mole, naked gun, naked snake, sex pistols, sex and the city,
    sex education, change sex, changes sex, opposite sex, same sex, either sex, its sex, horny toad,
    horny lizard, horny beak, homo sapiens, homo erectus, homo habilis, homo neanderthalensis, honky tonk,
    rio negro, tit for tat, tailed tit, crested tit, marsh tit, willow tit, paint stripper, wire stripper,
    pimp my ride, hard on the, hard on its, hard on your, strap on it, strap on the, strap on your,
    strap on a, nut in it, nut in a, nut in the, nut in its, in bed with you, squaw valley, cummings,
    assess, shota aizawa, chicken breasts, abo blood, spick and span, horny frog, dick turpin,
    cigarettes after sex, nazi germany, super bowl xxx
""")
INNOCENT_STEMS = _terms("""
    agapornis, ashita, cushit, mishit, niggard, oshita, scunthorpe, shit tzu, shit zu, shitake, shite,
    shitsu, shittim, shitzu, snigger, ushita, ishita, shitara
""")
# Everyday words that spell a term side by side. They are joined only if they are the whole text.
INNOCENT_NEIGHBOURS = _terms("pen is, an us, go ok, an al, a bo, a ss, as s")
