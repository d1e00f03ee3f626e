"""What the site and the sandbox say to each other about the steps in solving an equation."""

from dataclasses import dataclass
from enum import StrEnum

from pedagogy.notation.expressions import Expr
from translatable import translatable


class Reason(StrEnum):
    """What the tutor is told. These are fixed words, so none can hold the key."""

    FALSE_SUM = translatable("The arithmetic in this line is not right.")
    NOT_EQUAL = translatable("This is not equal to the expression that it came from.")
    DOES_NOT_FOLLOW = translatable("This does not follow from what came before.")
    WRONG_DIRECTION = translatable("The inequality sign points the wrong way.")
    LOSES_A_SOLUTION = translatable("This step loses a solution.")


@dataclass(frozen=True)
class Step:
    """One equation or inequality."""

    line: int
    left: Expr
    relation: str
    right: Expr
    is_tried: bool = False  # the student is testing it, and does not claim it
    may_be_a_list: bool = False  # "x = 2,3" is one root or two
    may_end_in_a_note: bool = False  # "3x + 7 = 22 - 7" may be the line above, with what is to be done to it

    @property
    def letters(self) -> frozenset[str]:
        return self.left.letters | self.right.letters

    @property
    def is_solved(self) -> bool:
        return {self.left.op == "letter", self.right.op == "letter"} == {True, False} and not (
            self.left.letters and self.right.letters
        )

    @property
    def has_decimals(self) -> bool:
        return any(node.number.denominator > 1 for side in (self.left, self.right) for node in side.walk())
