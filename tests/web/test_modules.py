"""Joining ES modules into one script."""

import pytest

from scorekeeper.web.modules import join_modules


def join(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source)
    return join_modules(folder / "main.js")


def test_each_module_runs_once_after_those_that_it_imports(tmp_path):
    script = join(
        tmp_path,
        main='import "./b.js";\nimport {\n  one as uno,\n} from "./a.js";\nmain(uno);\n',
        a="/**\n * A remark.\n */\nexport const one = /** @type {number} */ (1);\nconst own = 2;\n",
        b='// A remark.\nimport { one } from "./a.js";\nexport async function two() {}\n',
    )
    assert " ".join(script.split()) == (
        "const $a = (() => { const one = (1); const own = 2; return {one}; })(); "
        "const $b = (() => { const { one } = $a; async function two() {} return {two}; })(); "
        "const $main = (() => { const { one: uno, } = $a; main(uno); return {}; })();"
    )


def test_a_comment_after_a_statement_goes_and_a_string_that_looks_like_one_stays(tmp_path):
    script = join(tmp_path, main='go(); // A remark.\nsay("one; // two");\nsay(`three; // four`);\n')
    assert 'go();\nsay("one; // two");\nsay(`three; // four`);\n' in script


def test_imports_that_run_in_a_circle_are_refused(tmp_path):
    with pytest.raises(ValueError, match=r"main\.js imports itself, by way of a\.js"):
        join(tmp_path, main='import "./a.js";\n', a='import "./main.js";\n')
