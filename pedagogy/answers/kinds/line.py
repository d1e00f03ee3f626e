"""The equation of a line or a curve, however it is rearranged or scaled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pedagogy.answers.claims import is_offered
from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.notation.expressions import Expr, difference, is_close, scale_between
from pedagogy.notation.reading import Mention, Reading
from pedagogy.notation.typesetting import as_latex
from translatable import translatable

OTHER_FORM = translatable("It is the right equation, but not in the form that the problem asks for.")


@dataclass(frozen=True)
class LineKey(ValueKey):
    kind = translatable("equation")
    order = 41

    left: Expr
    right: Expr
    needs_its_form: bool = False

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[ValueKey]:
        keys = []
        for mention in answer.mentions:
            if not mention.left or mention.relation != "=" or mention.has_right or mention.left.left:
                continue
            key = cls(mention.left.expr, mention.expr)
            is_rearranging = any(map(key._is_equivalent, problem.reading.mentions))
            is_a_line = key.left.letter == "y" and key.right.letters == {"x"} and _is_linear(key.right)
            has_no_subject = key.left.op == "sum" or (key.left.op == "product" and key.left.args[0].op == "number")
            if is_a_line or (has_no_subject and len(key.left.letters | key.right.letters) > 1):
                keys.append(replace(key, needs_its_form=is_rearranging or problem.asks("@in_a_form")))
        return keys

    @property
    def latex(self) -> str:
        return f"{as_latex(self.left, self.written)} = {as_latex(self.right, self.written)}"

    @property
    def terms(self) -> str:
        return translatable("in this form") if self.needs_its_form else translatable("in any arrangement")

    def matches(self, mention: Mention) -> bool:
        if self._is_its_subjects_value(mention):
            return not self.needs_its_form or mention.expr.is_tidy
        if not (mention.left and self._is_equivalent(mention)):
            return False
        sides, own = (mention.left.expr, mention.expr), (self.left, self.right)
        return not self.needs_its_form or sorted(map(_layout, sides)) == sorted(map(_layout, own))

    def why_not(self, mention: Mention) -> str:
        return OTHER_FORM if self._is_equivalent(mention) else ""

    def claims_in(self, reading: Reading, problem: Problem, wanted: int) -> list[Mention]:
        offered = [each for each in reading.mentions if not each.has_right and is_offered(reading, problem, each)]
        equations = [each for each in offered if each.left and len(each.expr.letters | each.left.expr.letters) > 1]
        claims = equations or [each for each in offered if each.expr.letters and each.expr.op != "letter"] or offered
        claims = [each for each in claims if self.matches(each) or not problem.quotes(each)]
        if len(claims) > wanted and (left := claims[-1].left):
            gap = reading.text[claims[-2].end : left.start]
            wanted += len(gap) < 20 and reading.language.finds("@or", gap)
        return claims[-wanted:]

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        # While the task is to rearrange, an equivalent equation is only a step.
        is_rearranging = any(map(self._is_equivalent, problem.reading.mentions))
        return any(
            (self.matches(each) or (self._is_equivalent(each) and not is_rearranging))
            and not (problem.quotes(each) or (not each.left and problem.restates(each.expr)))
            for each in reading.mentions
            if each.end > since
        )

    def _is_equivalent(self, mention: Mention) -> bool:
        if not mention.left or mention.relation != "=":
            return False
        return bool(scale_between(difference(mention.left.expr, mention.expr), difference(self.left, self.right)))

    def _is_its_subjects_value(self, mention: Mention) -> bool:
        """2x + 3, alone or as f(x), for y = 2x + 3."""
        left = mention.left
        is_named = not left or left.expr.letter == self.left.letter or bool(left.expr.letters & set("fgh"))
        is_alone = is_named and mention.relation in ("", "=") and not mention.has_right
        return self.left.op == "letter" and is_alone and mention.expr.equals(self.right)


def _layout(side: Expr) -> tuple[list[str], bool, bool]:
    """What a form such as ax + by = c fixes about one side."""
    return sorted(side.letters), side.op == "letter", side.value == 0


def _is_linear(expr: Expr) -> bool:
    x = Expr("letter", letter="x")
    points = [(x.at(sample), expr.at(sample)) for sample in range(3)]
    known = [(float(across), float(up)) for across, up in points if across is not None and up is not None]
    slopes = [(up - known[0][1]) / (across - known[0][0]) for across, up in known[1:]]
    return len(slopes) == 2 and is_close(*slopes)
