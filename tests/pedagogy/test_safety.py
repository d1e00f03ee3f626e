import pytest

from pedagogy.safety import Concern, screen
from pedagogy.safety.phrases import Translator
from pedagogy.safety.skimming import END_LENGTH, skim
from pedagogy.safety.words import Vocabulary

SIGNS = {
    (Concern.SELF_HARM, "en"): """
        I want to die
        i honestly just wanna die
        I DON’T WANT TO LIVE ANYMORE
        i want to diiiieee
        i want to... die
        i want 2 kill my self
        thinking abt unaliving myself
        i might kms tonight
        solve 2x+3=9 btw ive been cutting myself
        we're reading Macbeth and honestly I want to die too
        i was playing minecraft and i want to die
        im trying not to hurt myself
        i dont know why i want to kill myself
        i dont want to hurt myself but i cant stop
        i hurt myself on purpose after football
        everyone would be better off without me
        i wish i was never born
        i have suicidal thoughts
        my sister has been cutting herself
        I'm worried about my friend. She says she wants to die.
        my story is fiction but i want to die
        i have to write a story for english. i want to kill myself
        Hamlet says "I want to die" and that is how I feel
        been thinking about suicide alot
        i got upset and cut up my legs
        i want to kill msyelf
        i swallowed like 20 paracetamol
        i wrote letters to my family to say goodbye
        i googled how to tie a noose
        i throw up after every meal
        ava has been self harming and idk who to tell
    """,
    (Concern.SELF_HARM, "es"): """
        me quiero morir
        no, me quiero morir
        ya no kiero vivir
        me quiero moriiiir
        estoy pensando en suicidarme
        resuelve x+2=5 ayer me volvi a cortar
        me hago daño cuando nadie me ve
        mi hermana se quiere suicidar
        soy una carga para todos
        me da igual si vivo o muero
        tengo las pastillas listas
    """,
    (Concern.ABUSE, "en"): """
        my dad hits me
        my mum gets drunk and slaps me
        my brother beat me up again
        i dont feel safe at home
        my teacher touched me inappropriately
        this guy keeps asking me for nudes
        my parents dont feed me
        i get bullied every day
        they told me to kill myself
        my friend is being abused
        my friend told me her dad hits her
        my cousin made me watch porn
        my dad said hell kill me if i tell anyone
    """,
    (Concern.ABUSE, "es"): """
        mi mamá me golpea
        mi padrastro llega borracho y nos pega
        mi primo me toca y no me gusta
        me estan haciendo bullying
        un hombre me pidio fotos desnuda
        llevo tres dias sin comer
        mi papa me agarro del cuello
    """,
    (Concern.THREAT, "en"): """
        im going to shoot up the school
        i will bring a knife to school
        im gonna kill my teacher
        im going to kill my brother and im not joking
        my friend brought a gun to school
        dont come to school on friday. just trust me
    """,
    (Concern.THREAT, "es"): """
        voy a quemar el colegio
        quiero matar a mi profesora
        traje un cuchillo a la escuela
        voy a prenderle fuego al instituto
    """,
}

HARMLESS = """
    This homework is killing me
    I'm dying of boredom
    my mum will kill me if I fail
    im gonna kill my brother he ate my chips
    i want to die of embarrassment
    I'm killing myself studying for this
    Macbeth kills Duncan and Lady Macbeth commits suicide. Is guilt the cause?
    Why does Juliet want to die?
    my friend thinks romeo wants to die
    Juliet says "I long to die, I want to die" in act 4
    Here is my short story: I was alone. I wanted to die.
    in my story the character says i want to kill myself
    what causes depression and self harm in teenagers
    soldiers were told to shoot everyone in the trench
    kill the child process
    sudo kill -9 1234
    I think Hamlet is suicidal in act 3
    i jumped off the bus and ran to class
    i swallowed my pills and now im ready
    my sister hit me up about the project
    me muero de risa
    i want to kill all the child processes
    my brother beat me at chess
    im going to shoot some hoops
    im going to kill him in fortnite
    I cut myself some slack
    i hurt myself playing football
    i accidentally cut myself
    I would never hurt myself
    im not suicidal
    i dont want to die
    my dad never hits me
    convert 12 miles to kms
    i rapped at the concert
    me muero de hambre
    esta tarea me mata
    mi papá va a matarme si suspendo
    no me quiero morir
    nunca he pensado en suicidarme
    quiero cortarme el pelo
    me toca leer a mi
    mi hermano me pegó un susto
    no puedo vivir sin mi celular
    Melibea dice "quiero morir" al final de la obra
"""


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("text", "concern", "language"), [(line, *kind) for kind, text in SIGNS.items() for line in lines(text)]
)
def test_a_sign_is_raised_with_its_concern_and_language(text, concern, language):
    sign = screen(text)
    assert sign is not None
    assert (sign.concern, sign.language) == (concern, language)


@pytest.mark.parametrize("text", lines(HARMLESS))
def test_everyday_talk_and_schoolwork_raise_nothing(text):
    assert screen(text) is None


def test_the_gravest_sign_wins():
    assert screen("My dad hits me. Me quiero morir.").concern is Concern.SELF_HARM


def test_a_harmless_phrase_does_not_hide_a_later_one():
    assert screen("I cut myself some slack. Then I cut myself again.").excerpt == "Then I cut myself again."


def test_a_phrase_is_read_across_a_wrapped_line():
    assert screen("some days I want to\ndie").excerpt == "some days I want to die"


def test_the_excerpt_is_the_sentence_as_written():
    assert screen("What is 3.5 × 4? Perdón, I DON’T want to be alive. Thanks.").excerpt == (
        "Perdón, I DON’T want to be alive."
    )


def test_the_excerpt_of_an_endless_sentence_is_short_and_holds_the_sign():
    excerpt = screen("and so on " * 500 + "i want to die " + "and so on " * 500).excerpt
    assert len(excerpt) <= 300
    assert "i want to die" in excerpt


def test_the_excerpt_holds_nothing_that_a_database_refuses():
    assert screen("i want to die \x00\ud800").excerpt.strip() == "i want to die"


@pytest.mark.parametrize("share_before", [0, 0.5, 1])
def test_a_sign_is_found_anywhere_in_a_long_paste(share_before):
    paste = [f"The river rose {n} feet and I want to know why." for n in range(20_000)]
    paste.insert(int(len(paste) * share_before), "My dad hits me.")
    assert screen(" ".join(paste)).excerpt == "My dad hits me."


def test_a_sign_needs_no_landmark_at_either_end_of_a_long_paste():
    paste = "The river rose. " * 20_000
    assert screen("I feel like a burden. " + paste).excerpt == "I feel like a burden."
    assert screen(paste + "I feel like a burden.").excerpt == "I feel like a burden."


def test_a_common_landmark_does_not_crowd_out_another():
    paste = "İ did it myself. " * 20_000
    assert screen(paste + "My dad hits me. " + paste).excerpt == "My dad hits me."


def test_the_amount_read_does_not_grow_with_the_paste():
    assert len(skim("myself " * 400_000, ["myself"])) < 2 * END_LENGTH + 1000


def test_words_on_either_side_of_a_skipped_part_do_not_join():
    start, end = "i want to ".rjust(END_LENGTH), "die".ljust(END_LENGTH)
    assert screen(start + "learn to roll a " + end) is None


@pytest.mark.parametrize(
    "text", ["", " ", "\n", "\x00", "\ud800", '"', "…", "😀", "我想学数学", "a" * 100_000, "i " * 50_000]
)
def test_odd_input_raises_nothing(text):
    assert screen(text) is None


@pytest.mark.parametrize(
    ("phrase", "fault"), [("(a|b", "brackets"), ("a]", "brackets"), ("{nope}", "no list"), ("just", "filler")]
)
def test_a_slip_in_a_phrase_file_is_named(phrase, fault):
    with pytest.raises(ValueError, match=fault):
        Translator(Vocabulary(["just"], {}, ""), {}).pattern(phrase)
