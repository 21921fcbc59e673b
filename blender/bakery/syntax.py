"""What Python code says, apart from its comments and layout."""

import ast


def outline(code: bytes) -> str:
    """The same on every Python. `ast.dump` is not, since new versions add fields and leave out empty ones."""
    return _describe(ast.parse(code))


def _describe(part: object) -> str:
    if isinstance(part, ast.Constant):
        return ascii(part.value)
    if isinstance(part, ast.JoinedStr):
        # Some versions put empty strings among the pieces of an f-string.
        return "f" + _describe([piece for piece in part.values if _describe(piece) != "''"])
    if isinstance(part, ast.AST):
        fields = sorted((name, value) for name, value in ast.iter_fields(part) if value not in (None, []))
        return f"{type(part).__name__}({','.join(f'{name}={_describe(value)}' for name, value in fields)})"
    if isinstance(part, list):
        return f"[{','.join(map(_describe, part))}]"
    return ascii(part)
