"""Every tuned constant of the guesser, with what it trades off. docs/guessing.md has the method."""

# What an answer weighs. One player's answer in one game weighs 1.

# A starter cell. Higher resists a liar, and is slower to follow a server's view.
STARTER_WEIGHT = 3.0
# A moderator's correction. Higher takes more later games to overturn.
CORRECTION_WEIGHT = 20.0
# The answer to a lesson's question, which the teacher chose because they are sure of it.
LESSON_VOTES = 2
# All of one user's answers on one cell. Above 1, saying it twice is firmer than a slip; below 2, two other
# players outvote them.
CELL_CAP = 1.5
# How many picks one user can add to a thing. Higher follows a regular's taste, and lets them skew the tree.
PICK_CAP = 4.0
# A cell is firm when its chance is within this of yes or no.
FIRM = 0.15
# A game may contradict one firm cell and this share of the rest. Higher hears more dissent, and more lies.
HONEST_DIFFERENCES = 0.3
# Each further contradiction multiplies the game's weight by this, down to LEAST_TRUST. That is above 0
# because the firm cells may be the wrong ones.
TRUST_PER_LIE = 0.3
LEAST_TRUST = 0.05

# A taught thing becomes the pack's namesake if at most this share of its answers contradict the pack's.
NAMESAKE_DIFFERENCES = 0.25

# The starter pack.

# A thing's popularity, in picks, by its stars. A steeper rise finds favourites sooner and the rest later.
POPULARITY_BY_STARS = (1, 2, 7, 60, 130, 200)
# The chance of a yes where the pack says no, probably not, maybe, probably and yes.
STARTER_CHANCES = (0.05, 0.33, 0.55, 0.77, 0.97)
# A no is likelier to be wrong where most things say yes, and a yes where most say no. This is how much.
STARTER_MIX_UP = 0.04
# The chance of yes for a no and for a yes, on a question that the pack calls hard to answer.
HARD_CHANCES = (0.11, 0.9)
# The chance of yes for a no, on an obvious question. Higher spends turns on checking the answer.
OBVIOUS_NO_CHANCE = 0.037
# The chance of a yes to a question that does not apply. It must be below that of a no.
NOT_APPLICABLE_CHANCE = 0.035

# Smoothing: from the answers given so far to the chance of the next one.

# The chance that anyone slips on anything. Higher forgives more, and needs more turns to be sure.
SLIP = 0.01
# The chance that a player answers as if for a similar thing. Higher forgives more, and blurs relatives.
MIX_UP = 0.05
# The chance of yes for a question that nobody has answered, and how many things' answers that counts as. Most
# things are not pink and cannot fly. The pack has the broad questions, so one that is added to it is narrower
# still. Lower asks a lesson's question sooner, and is misled more by a broad one.
USUAL = (0.3, 1)
USUAL_BESIDE_PACK = (0.08, 10)
# The doubt of a question on which everybody has agreed. Higher lets similar things outvote a lone answer.
LEAST_DOUBT = 0.03
# Extra doubt for a thing with no answers, falling to 0 as its row fills. Higher leans more on similar things.
THIN_DOUBT = 1.0
# How much of people's disagreement becomes doubt. Higher shuns vague questions, and blurs true differences.
DOUBT = 1.3
# A question is taken to be clear until people disagree on it. Higher takes more disagreement to shun it.
CLEAR_UNTIL = 0.4
# The most that a question's vagueness can be, where 1 is answering at random. It keeps the doubt finite.
MOST_VAGUENESS = 0.9
# Similar things lend their answers to questions of which at least this share of cells is answered. Lower
# takes more memory, for rows that have too little to lend.
LEAST_FILL = 0.03
# A thing borrows from this many neighbours, found among the starter things and this many of the best known
# of the others. More of either is slower.
NEIGHBOURS = 300
LENDERS = 4000
# What a thing's answers weigh in choosing whom it borrows from. Higher borrows from only those that fit best:
# sharper, and more easily misled by a slip.
BORROWING_SHARPNESS = 2.3
# The same where there is no starter pack: cosine similarity is raised to this.
SIMILARITY_POWER = 4
# What the mean of all things weighs beside the most similar thing, which weighs 1.
BASE_WEIGHT = 0.3

# The belief.

# The prior is popularity raised to this. Higher guesses favourites sooner, and rare things less often.
POPULARITY_POWER = 0.6
# A thing that was taught on a server is likelier to be picked there again than most of the pack's. It gains
# the prior of this popularity, until all such gains come to TAUGHT_SHARE of the pack's prior. Higher wins
# more replays of lessons, and fewer games on starter things.
TAUGHT_POPULARITY = 1500
TAUGHT_SHARE = 0.25
# For a game's first guess, that gain stops at this popularity, which is three stars. Higher guesses a taught
# thing sooner, and lets one member put their text in place of a well-known thing.
WARY_POPULARITY = 60
# How often "probably" is right. It is more often than the share of a vote that it casts.
PROBABLY_RIGHT = 0.875
# The chance that a player hesitates over a cell that is an even bet. Higher reads more into hesitation.
HESITATION = 0.65
# The odds that a player hesitates by habit instead. Higher needs more hesitations before they tell anything.
HABIT = 0.3
# A thing is not guessed if it explains the answers less than this share as well as a coin does.
PLAUSIBLE = 0.25
# After "close", a thing's likelihood is its likeness to the guess raised to this, but at least LEAST_CLOSE.
# Higher looks only at the nearest neighbours.
CLOSE_POWER = 3
LEAST_CLOSE = 0.01
# A theme counts as this many answers. Higher wins sooner within it, and seldom finds a thing outside it.
THEME_ANSWERS = 2
# Whoever teaches a thing tries it out. So in their own games, while the lesson is among their last few
# entries, the thing has this many times the prior of the most popular one. That fades with each entry.
RECENT_ENTRIES = 4
RECENT_PRIOR = 1.5
RECENT_FADE = 0.6

# The next move.

# Questions are chosen with the posterior raised to this. Lower keeps outsiders in play, and takes more turns.
TEMPERING = 0.85
# How many things a question is weighed on. More is slower, and a little more exact.
SAMPLE = 200
# How many of the best questions are tried before all are taken to be settled. More is slower.
SHORTLIST = 40
# A game's last question is picked from this many of the best, by how well it separates this many of the
# likeliest things. More questions win a little more often, and sound odder.
LAST_QUESTIONS = 12
LAST_CANDIDATES = 20
# One answer rules out another if at least NO_COINCIDENCE things would give both by chance, and at most the
# share EXCEPTIONS of those do. Ruling out more looks more attentive, and recovers from fewer wrong answers.
NO_COINCIDENCE = 6
EXCEPTIONS = 0.01
# An answer is taken for a slip once the likely things give it with less than this chance: before a wrong
# guess, and after one. Higher checks answers sooner, and more often asks what it has been told.
TRUSTED = (0.3, 0.65)
# The score of a question that the pack says to ask early is multiplied by this. Higher sounds more natural,
# and takes more turns.
EARLY = 1.1
# The posterior at which each guess is made while turns are left. Lower wins sooner; higher wins more often.
SURE_ENOUGH = (0.5, 0.6, 0.9, 0.8, 0.9)
# The bits that a question must tell. Higher gives up sooner; lower asks what it has in effect been told.
WORTH_A_TURN = 0.03

# Lessons.

# Until a thing has this many answers, its teacher may give a question for each wrong guess, and not only for
# one. Higher learns faster, and asks more of players.
WELL_KNOWN = 200
# How many of its game's first broad answers make a taught question's scope. More narrows it.
SCOPE_ANSWERS = 3
# As TEMPERING, for the questions that place a new thing. Lower looks at a wider neighbourhood.
PLACING_TEMPERING = 0.5
# On a question that the game did not ask, a teacher is doubted only against this many answers. Lower catches
# more slips, and turns away more true corrections.
WORTH_DEFENDING = 3

# Growing the tree.

# A node ignores a thing that only a wrong answer brings there, if it weighs less than this share of one that
# belongs there. Lower is slower, and forgives more.
LEAST_STRAY = 0.03
# The same for the starter pack's things. Their answers are firm, so few of them reach any one node.
LEAST_STARTER_STRAY = 0.0007
# Games and lessons between regrowths, times the root of the number of things. Lower is fresher but dearer.
REGROWTH_INTERVAL = 1.5
LEAST_REGROWTH_INTERVAL = 5
