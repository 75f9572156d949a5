"""Writes __init__.pyi beside the built extension: make_stub.py EXTENSION

It is __init__.py without bodies or private names, and with the keywords and kinds that the library's tables hold.
"""

import ast
import importlib.util
import sys
from pathlib import Path
from typing import Any


def annotation(kind: str, allows_auto: bool, choices: list[str]) -> str:
    literal = f"Literal[{', '.join(map(repr, choices))}]"
    types = {"integer": "int", "real": "float", "choices": f"str | Sequence[{literal}]",
             "choice": f"bool | {literal}" if choices == ["off", "on"] else literal,
             "text": "str | float | os.PathLike[str] | Sequence[str] | None"}
    return types[kind] + (" | Literal['auto'] | None" if allows_auto else "")


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def declarations(body: list[ast.stmt], native: Any) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for node in body:
        names = [getattr(target, "id", "") for target in [*getattr(node, "targets", []), getattr(node, "target", None)]]
        is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if is_call or any(map(is_private, [getattr(node, "name", ""), *names])):
            continue
        if isinstance(node, ast.ClassDef):
            node.body = declarations(node.body, native)
            for kind in native.KINDS if node.name == "Result" else []:
                node.body += ast.parse(f"@property\ndef {kind}(self) -> NDArray[np.void]: ...").body
        if isinstance(node, ast.FunctionDef):
            node.body = node.body[:1] if ast.get_docstring(node) else ast.parse("...").body
            for key, kind, allows_auto, choices, _, _ in native.PARAMETERS if node.args.kwarg else []:
                text = "Any" if key == "template" else annotation(kind, allows_auto, choices)
                typed = ast.parse(text, mode="eval").body
                node.args.kwonlyargs.append(ast.arg(key.replace("-", "_"), typed))
                node.args.kw_defaults.append(ast.Constant(...))
            node.args.kwarg = None
        kept.append(node)
    return kept


def main(extension: Path) -> None:
    # Not as part of its package, which would need NumPy.
    spec = importlib.util.spec_from_file_location("_native", extension)
    assert spec and spec.loader
    native = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(native)
    module = ast.parse(extension.with_name("__init__.py").read_text())
    module.body = declarations(module.body, native)
    extension.with_name("__init__.pyi").write_text(ast.unparse(module) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
