"""Writes an expression as LaTeX, so that a person can see how it was read."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from pedagogy.notation.expressions import Expr, Form

RELATIONS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne"}
LOOSE = ("sum", "neg", "minus", "divide", "ratio")  # these need brackets to be one factor


def as_latex(expr: Expr, source: str = "") -> str:
    """`source` is the text that was read. It supplies what the tree leaves out: a letter's case and subscript."""

    def write(node: Expr, *, bracketed: tuple[str, ...] = ()) -> str:
        return rf"\left({as_latex(node, source)}\right)" if node.op in bracketed else as_latex(node, source)

    match expr.op:
        case "number":
            typed = source[expr.start : expr.end].partition(" ")[0]
            if re.fullmatch(r"\d+\.\d+", typed) and Fraction(typed) == expr.number:
                return typed  # its last zeros may be significant
            return _number(expr.number, expr.written)
        case "letter":
            typed = source[expr.start : expr.end].strip("()[]+ ")
            name, subscript = typed[:1], typed[1:].lstrip("_")
            if name.lower() != expr.letter:
                return expr.letter
            return f"{name}_{{{subscript}}}" if subscript.isdigit() else name
        case "pi":
            return r"\pi "
        case "neg" | "minus":
            return "-" + write(expr.args[0], bracketed=("sum", "neg"))
        case "percent":
            return write(expr.args[0], bracketed=LOOSE) + r"\%"
        case "sum":
            first, *rest = expr.args
            return write(first) + "".join(
                "+" * (arg.op != "minus") + write(arg, bracketed=("sum", "neg")) for arg in rest
            )
        case "product":
            first, *rest = expr.args
            factors = [write(arg, bracketed=LOOSE) for arg in rest]
            signed = (r"\times " * bool(re.match(r"\{?\d|\\frac", each)) + each for each in factors)
            return write(first, bracketed=("sum", "divide")) + "".join(signed)
        case "over":
            return rf"\frac{{{write(expr.args[0])}}}{{{write(expr.args[1])}}}"
        case "divide":
            return (
                write(expr.args[0], bracketed=("sum",)) + r"\div " + write(expr.args[1], bracketed=(*LOOSE, "product"))
            )
        case "ratio":
            return ":".join(source[arg.start : arg.end] or write(arg) for arg in expr.args)
        case "power":
            base = write(expr.args[0])
            is_one_symbol = expr.args[0].op in ("letter", "pi") or base.replace(".", "").isdigit()
            return (f"{{{base}}}" if is_one_symbol else rf"\left({base}\right)") + f"^{{{write(expr.args[1])}}}"
        case "sqrt":
            return rf"\sqrt{{{write(expr.args[0])}}}"
        case "abs":
            return rf"\left|{write(expr.args[0])}\right|"
    return rf"\{expr.op}\left({write(expr.args[0])}\right)"


def rows_as_latex(rows: Sequence[Sequence[Expr]]) -> str:
    return r"\begin{pmatrix}" + r" \\ ".join(" & ".join(map(as_latex, row)) for row in rows) + r"\end{pmatrix}"


def _number(number: Fraction, written: Form) -> str:
    if written is Form.SCIENTIFIC:
        digits, _, power = f"{(Decimal(number.numerator) / number.denominator).normalize():e}".partition("e")
        return rf"{digits}\times 10^{{{int(power)}}}"
    if number.denominator == 1:
        return str(number)
    if written is not Form.MIXED and 10**40 % number.denominator == 0 and written is not Form.FRACTION:
        return f"{Decimal(number.numerator) / number.denominator:f}"
    whole, rest = divmod(number, 1) if written is Form.MIXED else (0, number)
    return rf"{whole or ''}\frac{{{rest.numerator}}}{{{rest.denominator}}}"
