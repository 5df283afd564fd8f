"""Joins ES modules into one script, so that a first visit takes one request for them and serving takes no build.

Each module keeps a scope of its own, and runs when a browser would run it. `.js/eslint.config.js` holds the modules to
the forms of import and export that are read here.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (?:(?P<names>\{[^}]*\}|\w+) from )?"(?P<path>[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)
_DEFAULT_EXPORT = re.compile(r"export default (\w+);$")
_COMMENT_LINES = re.compile(r"^ *(?://[^\n]*|/\*\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)
_COMMENT_AFTER_CODE = re.compile(r"(?<=;) // [^\n\"'`]*$", re.MULTILINE)  # With a quote, it might be inside a string.
_INLINE_TYPE = re.compile(r"/\*\* @type .*?\*/ ")
_INDENTATION = re.compile(r"^\s+", re.MULTILINE)


def join_modules(entry: Path) -> str:
    """Raises ValueError if the imports run in a circle."""
    joined: dict[Path, str] = {}
    _add(entry.resolve(), joined, importers=())
    return "\n".join(joined.values())


def _add(module: Path, joined: dict[Path, str], importers: tuple[Path, ...]) -> None:
    if module in importers:
        raise ValueError(f"{module.name} imports itself, by way of {importers[-1].name}.")
    if module in joined:
        return

    def link(found: re.Match[str]) -> str:
        imported = (module.parent / found["path"]).resolve()
        _add(imported, joined, (*importers, module))
        if not found["names"]:
            return ""
        return f"const {found['names'].replace(' as ', ': ')} = {_name(imported)};"

    code = _COMMENT_AFTER_CODE.sub("", _COMMENT_LINES.sub("", module.read_text(encoding="utf-8")))
    source = _IMPORT.sub(link, code)
    default = _DEFAULT_EXPORT.search(source)
    exports = default[1] if default else "{" + ", ".join(_EXPORT.findall(source)) + "}"
    body = _INDENTATION.sub("", _INLINE_TYPE.sub("", _EXPORT.sub("", _DEFAULT_EXPORT.sub("", source))))
    joined[module] = f"const {_name(module)} = (() => {{\n{body}\nreturn {exports};\n}})();"


def _name(module: Path) -> str:
    return "$" + re.sub(r"\W", "_", module.stem)
