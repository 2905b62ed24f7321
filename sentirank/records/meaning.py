"""What a sentence means, as the bytes that are stored, and a question, as what those are multiplied by."""

from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

ThingKind = Literal["features", "dishes"]
THING_KINDS: tuple[ThingKind, ...] = get_args(ThingKind)

SUBJECT_SIZE = 88
STANCE_SIZE = 24
LARGEST_BYTE = 127  # which stands for 1 in a stance
MARKED_TOKENS = 64  # for each kind of thing, a bit says whether a token is a part of its name
VECTOR_SIZE = SUBJECT_SIZE + STANCE_SIZE + len(THING_KINDS) * MARKED_TOKENS // 8

SUBJECT = slice(SUBJECT_SIZE)
STANCE = slice(SUBJECT_SIZE, SUBJECT_SIZE + STANCE_SIZE)
_SENTIMENT = -1  # the place in a stance
MARKS = slice(STANCE.stop, VECTOR_SIZE)


class Asked(NamedTuple):
    """A sentence bears on it where subject · its own + bias + the weights of the words that it holds is over 0."""

    subject: "NDArray[float32]"
    bias: float
    words: dict[str, float]
    stance: "NDArray[float32]"
    """Times a sentence's own, it is the logit of "affirms"."""

    @property
    def valence(self) -> float:
        """What the highest praise adds to the logit of "affirms"."""
        return float(self.stance[_SENTIMENT]) * LARGEST_BYTE

    @property
    def is_desirable(self) -> bool:
        """Whether praise tends to affirm it, as it does "quiet" and does not "noisy"."""
        return self.valence >= 0


class Meanings(NamedTuple):
    """The vectors of one review's sentences, end to end."""

    head: str
    """What made them. Only its own questions can be put to them."""
    vectors: bytes
