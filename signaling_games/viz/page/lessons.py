"""Presets to teach from. tests/viz/test_lessons.py checks what each one says over many seeds."""

from signaling_games.viz.page.lesson import Lesson, Variant

_LESSONS = [
    Lesson(
        "meaning",
        "Two strangers",
        "pair",
        "Can two strangers agree on what A means without ever discussing it?",
        "Each draws from an urn, and a success adds a ball. Press Step a few times, then Play.",
        "They can: lucky successes add up, until in most pairs two paths carry nearly every play."
        " Press New seed, and A may come to mean the other state.",
        speed="30",
    ),
    Lesson(
        "pooling",
        "Nine times in ten",
        "pair",
        "This pair will be right nine times in ten. Will it be communicating?",
        "State 1 occurs 90% of the time, and each urn starts with ten balls of each kind.",
        "Seldom: the receiver learns to take act 1 whatever it hears. With nearly empty urns at"
        " the start, most pairs learn to signal the rare state too.",
        speed="1000",
        settings={"state_probs": "0.9, 0.1", "initial_weight": 10},
        variant=Variant("Start with emptier urns", {"initial_weight": 0.01}),
    ),
    Lesson(
        "forgetting",
        "Remember or forget",
        "compare",
        "Who finds a language more often: those who remember, or those who forget?",
        "Each rule trains 50 pairs on four states. Roth-Erev keeps every ball, and the others lose"
        " some.",
        "Those who forget: nearly all of them reach a signaling system. About one Roth-Erev pair in"
        " five is still pooling at the end.",
        speed="max",
        settings={
            "rules": "roth_erev,forgetting,forget_on_failure",
            "n_states": 4,
            "forgetting": 0.1,
            "rounds": 100_000,
        },
    ),
    Lesson(
        "portrait",
        "Two languages, equally good",
        "compare",
        "Both signaling systems pay the same. What decides between them?",
        "Each pair starts with randomly filled urns. Its path is drawn over the arrows of the"
        " replicator dynamics.",
        "Chance decides, in the first urns and the first plays. Either corner is as likely as the"
        " other.",
        speed="max",
        settings={"rules": "roth_erev", "initial_weight": 10, "random_weights": True},
    ),
    Lesson(
        "inventing",
        "Inventing words",
        "pair",
        "The sender starts with no words at all. How many will it end up with?",
        "There are three states. Drawing the black ball tries a new message, which is kept only if"
        " it succeeds.",
        "More than it needs. The pair learns to signal, and usually keeps at least twice as many"
        " words as there are states.",
        speed="30",
        settings={"rule": "inventing", "n_states": 3, "n_messages": 16},
    ),
    Lesson(
        "handicap",
        "Why lies must cost",
        "pair",
        "Every applicant wants to be accepted. Can a signal still tell the good from the bad?",
        "The receiver wants only the high type, which is 40% of the senders. In the first run, a"
        " signal costs both types a tenth of what acceptance is worth.",
        "Seldom while it is cheap: the low type copies whatever works, until the signal says"
        " nothing. Once it costs the low type more than acceptance is worth, honesty lasts.",
        speed="1000",
        settings={
            "game": "handicap",
            "cost_low": 0.1,
            "rule": "forgetting",
            "forgetting": 0.01,
            "initial_weight": 10,
        },
        variant=Variant("Make lies costly", {"cost_low": 1.5}),
    ),
    Lesson(
        "deception",
        "Deception in equilibrium",
        "pair",
        "Can a sender mislead in most plays, and still be worth listening to?",
        "The receiver's best acts in the three states are 1, 2 and 2. In states 1 and 2, act 3 pays"
        " it nearly as well, and pays the sender far more.",
        "It can: most senders come to say the same in states 1 and 2, and get act 3. Two plays"
        " in three deceive, yet the receiver earns 0.87, against 0.67 if it did not listen. Press"
        " Step to see one.",
        speed="300",
        settings={"game": "deception", "rule": "forgetting", "forgetting": 0.01},
    ),
    Lesson(
        "lattice",
        "Life on a lattice",
        "society",
        "If everyone talks only to four neighbours, will one language win?",
        "An agent takes a colour once it has settled on a convention.",
        "Usually not: small patches merge into a few large dialects, whose borders then move only"
        " slowly. Colour by local success to see that the misunderstandings lie along the borders.",
        speed="100",
        settings={"network": "lattice", "n_agents": 608, "n_messages": 3, "mirror": True},
    ),
    Lesson(
        "society",
        "The paper's society",
        "society",
        "Can a society understand itself without sharing one language?",
        "500 agents, a few of them hubs, talk to their neighbours about three states.",
        "It can: success passes 80% within a thousand rounds, yet the society stays split into many"
        " regions. Across a border, the lexicons most often differ in one message only.",
        speed="1000",
    ),
    Lesson(
        "extinction",
        "Words that never die",
        "society",
        "What if agents never forget a word that they have understood?",
        "This is the paper's society, with extinction switched off.",
        "Success nears 100%, as everyone learns each neighbour's private dialect, and the map"
        " stays in over a hundred pieces. With extinction success is lower, but regions are fewer.",
        speed="1000",
        settings={"extinction": False},
        variant=Variant("Rerun with extinction", {"extinction": True}),
    ),
    Lesson(
        "tipping",
        "The tipping point",
        "society",
        "Can a stubborn minority change the language of a whole village?",
        "All 40 talk to all, and start with the lexicon A B C. Those in black rings say D E F"
        " whatever happens. In the first run they are a fifth.",
        "A fifth can't: hardly anyone goes over to them. With 45%, still a minority, nearly all"
        " do. Try the shares in between under Settings.",
        speed="30",
        settings={
            "network": "complete",
            "n_agents": 40,
            "first_convention": "A B C",
            "committed": 0.2,
        },
        variant=Variant("Commit 45%", {"committed": 0.45}),
    ),
    Lesson(
        "contact",
        "Two languages meet",
        "society",
        "A large and a small village begin to talk. Will the small one keep its language?",
        "The 160 say A B C, and the 40 say D E F. In the first run, ten links join them.",
        "Over a few bridges it keeps it, and the failures stay at the border. Over many, it takes"
        " up the large village's words, and almost never the other way round.",
        speed="100",
        settings={
            "network": "two_villages",
            "n_agents": 200,
            "village_share": 0.2,
            "first_convention": "A B C; D E F",
        },
        variant=Variant("Build 200 bridges", {"n_bridges": 200}),
    ),
    Lesson(
        "friends",
        "Choosing friends",
        "society",
        "If agents may choose whom they talk to, will they still end up with one language?",
        "30 agents have two words for two states, and the colour is what each says. In the first"
        " run, each talks to anyone at random.",
        "Among random partners one language wins. When agents return to those who understood them,"
        " both languages often live on, each among friends, and success is as high.",
        speed="300",
        settings={
            "network": "complete",
            "n_agents": 30,
            "n_states": 2,
            "n_messages": 2,
            "rule": "forgetting",
            "forgetting": 0.01,
            "partners": "random",
            "seed": 3,  # seed 1 is among the one in three under which friends agree all the same
        },
        variant=Variant("Let them choose", {"partners": "learned", "partner_forgetting": 0.01}),
        colouring="lexicon",
    ),
    Lesson(
        "grammar",
        "Saying what was never said",
        "language",
        "Can the receiver understand a sentence that it has never heard?",
        "A fifth of the meanings never occur in play. They are marked as unseen.",
        "It can: words and an order settle together, and the unseen meanings come free. With one"
        " word for each whole meaning, learning is slower and the unseen ones remain guesses.",
        speed="10",
        variant=Variant("One word a meaning", {"holistic": True}, speed="300"),
    ),
    Lesson(
        "word_order",
        "Six word orders",
        "language",
        "Six word orders work equally well. Will a society settle on one?",
        "200 agents talk to their neighbours. The colour is an agent's order of subject, verb and"
        " object.",
        "Neighbours come to share an order, and most of the six survive, in regions of their own."
        " In a village where all talk to all, one order usually wins, but a split can last.",
        speed="100",
        settings={"network": "holme_kim", "n_agents": 200},
        variant=Variant("Try a village", {"network": "complete", "n_agents": 20}),
    ),
]
LESSONS = {lesson.name: lesson for lesson in _LESSONS}
