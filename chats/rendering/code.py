"""Code blocks, coloured by Pygments through classes."""

import re
from html import escape

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String

# Not every lexer is fit for a model's output: some backtrack for minutes, and "raw" decodes escapes.
LANGUAGES = {
    *("python", "py", "python3", "pycon", "javascript", "js", "jsx", "typescript", "ts", "tsx", "html", "css", "xml"),
    *("java", "kotlin", "scala", "c", "cpp", "c++", "csharp", "cs", "c#", "arduino", "go", "rust", "swift", "dart"),
    *("ruby", "php", "lua", "r", "julia", "matlab", "haskell", "scheme", "racket", "pascal", "vbnet", "gdscript"),
    *("sql", "bash", "sh", "shell", "console", "powershell", "json", "yaml", "toml", "ini", "diff", "latex", "tex"),
}
LONGEST_COLOURED = 6_000
# Even these lexers slow to seconds on a very long line or run of whitespace.
SLOW_TO_LEX = re.compile(r"^.{300}|\s{80}", re.MULTILINE)

COLOURS = {
    "keyword": (Keyword, Operator.Word, Name.Tag),
    "string": (String, Generic.Inserted),
    "number": (Number, Name.Constant),
    "name": (Name.Function, Name.Class, Name.Builtin, Name.Decorator, Name.Exception, Name.Attribute),
    "comment": (Comment, Generic.Prompt),
    "removed": (Generic.Deleted, Generic.Error),
}


def code_block(code: str, language: str) -> str:
    return f'<pre tabindex="0" role="group" aria-label="Code"><code>{_coloured(code, language.lower())}</code></pre>'


def _coloured(code: str, language: str) -> str:
    if language not in LANGUAGES or len(code) > LONGEST_COLOURED or SLOW_TO_LEX.search(code):
        return escape(code)
    # Pygments' own formatter wraps every token in a span, which multiplies the sanitiser's work.
    parts = []
    for token, text in get_lexer_by_name(language, startinline=True).get_tokens(code):
        lineage = set(token.split())
        colour = next((name for name, families in COLOURS.items() if lineage.intersection(families)), None)
        parts.append(f'<span class="token-{colour}">{escape(text)}</span>' if colour else escape(text))
    return "".join(parts).rstrip("\n")
