"""Code blocks, coloured by Pygments through classes."""

from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

# Not every lexer is fit for a model's output: some backtrack for minutes, and "raw" decodes escapes.
LANGUAGES = {
    *("python", "py", "python3", "pycon", "javascript", "js", "jsx", "typescript", "ts", "tsx", "html", "css", "xml"),
    *("java", "kotlin", "scala", "c", "cpp", "c++", "csharp", "cs", "c#", "arduino", "go", "rust", "swift", "dart"),
    *("ruby", "php", "lua", "r", "julia", "matlab", "haskell", "scheme", "racket", "pascal", "vbnet", "gdscript"),
    *("sql", "bash", "sh", "shell", "console", "powershell", "json", "yaml", "toml", "ini", "diff", "latex", "tex"),
}
LONGEST_COLOURED = 8_000
LONGEST_COLOURED_LINE = 300


def code_block(code: str, language: str) -> str:
    return f'<pre tabindex="0" role="group" aria-label="Code"><code>{_coloured(code, language.lower())}</code></pre>'


def _coloured(code: str, language: str) -> str:
    is_huge = len(code) > LONGEST_COLOURED or any(len(line) > LONGEST_COLOURED_LINE for line in code.split("\n"))
    if language not in LANGUAGES or is_huge:
        return escape(code)
    lexer = get_lexer_by_name(language, startinline=True)
    return highlight(code, lexer, HtmlFormatter(nowrap=True, classprefix="tok-")).rstrip("\n")
