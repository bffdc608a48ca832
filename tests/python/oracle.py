"""CPython as the judge of its own standard library. Reads one JSON request, and prints the answer."""

import ast
import io
import json
import pathlib
import random
import symtable
import sys
import sysconfig
import tokenize
import types
import warnings

ROOT = pathlib.Path(sysconfig.get_path("stdlib"))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
warnings.simplefilter("ignore")


def error_in(text):
    try:
        compile(text, "<code>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return str(error)
    return None


def read(path):
    """None unless the file is valid Python in UTF-8."""
    try:
        text = (ROOT / path).read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        return None
    return None if error_in(text) else text


def tokens_of(text):
    return list(tokenize.generate_tokens(io.StringIO(text).readline))


def margin(line):
    return len(line) - len(line.lstrip(" \t"))


def body_of(node, lines, in_string):
    """The body with its comments, moved to the left margin as a model would send it."""
    first = node.body[0]
    start = min([first.lineno] + [it.lineno for it in getattr(first, "decorator_list", [])]) - 1
    end = node.end_lineno
    head = lines[start].encode()[: first.col_offset].decode()
    if start + 1 == first.lineno and head.strip():
        return "".join([lines[start][len(head) :]] + lines[start + 1 : end])
    indent = lines[start][: margin(lines[start])]
    while lines[start - 1].strip()[:1] in ("", "#"):
        start -= 1
    while end < len(lines) and (
        not lines[end].strip() or (lines[end].lstrip().startswith("#") and margin(lines[end]) > node.col_offset)
    ):
        end += 1
    code = [row for row in range(start, end) if row not in in_string and lines[row].strip()]
    moved = set(code) if all(lines[row].startswith(indent) for row in code) else ()
    return "".join(lines[row][len(indent) :] if row in moved else lines[row] for row in range(start, end))


def functions(path):
    text = read(path)
    if text is None:
        return None
    lines = io.StringIO(text, newline="").readlines()
    tree, found = ast.parse(text), []
    in_string = {
        row
        for token in tokens_of(text)
        if token.type == tokenize.STRING or tokenize.tok_name[token.type] == "FSTRING_MIDDLE"
        for row in range(token.start[0], token.end[0])
    }
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, DEFINITIONS):
            start = min([node.lineno] + [it.lineno for it in node.decorator_list])
            body = body_of(node, lines, in_string)
            found.append({"name": node.name, "start": start, "end": node.end_lineno, "depth": depth, "body": body})
        pending += [(child, depth + isinstance(node, DEFINITIONS)) for child in ast.iter_child_nodes(node)]
    return {"text": text, "functions": found, "lambdas": sum(isinstance(it, ast.Lambda) for it in ast.walk(tree))}


def mutate(text, chance, kind):
    lines = io.StringIO(text, newline="").readlines()
    tokens = [it for it in tokens_of(text) if it.string.strip() and it.type != tokenize.COMMENT]
    offset = lambda place: sum(map(len, lines[: place[0] - 1])) + place[1]
    token = chance.choice(tokens)
    start, end = offset(token.start), offset(token.end)
    if kind == "token deleted":
        return text[:start] + text[end:]
    if kind == "token replaced":
        return f"{text[:start]} {chance.choice(tokens).string} {text[end:]}" if token.start[1] > margin(token.line) else text
    row = token.start[0] - 1
    indent, rest = lines[row][: margin(lines[row])], lines[row].lstrip(" \t")
    indents = [indent + " ", indent + "    ", indent[1:], indent[4:], "", indent.replace("    ", "\t"), "\t" + indent]
    lines[row] = "" if kind == "line deleted" else chance.choice(indents) + rest
    return "".join(lines)


def mutants(paths, seed, each):
    """Short top-level statements with one change each, and what `compile` says of them."""
    chance, found = random.Random(seed), []
    for text in filter(None, map(read, paths)):
        lines = io.StringIO(text, newline="").readlines()
        spans = [(it.lineno, it.end_lineno) for it in ast.parse(text).body if 2 < it.end_lineno - it.lineno < 80]
        pieces = [piece for first, last in spans if not error_in(piece := "".join(lines[first - 1 : last]))]
        for kind in ["token deleted", "token replaced", "line deleted", "indentation"] * (each if pieces else 0):
            code = mutate(chance.choice(pieces), chance, kind)
            found.append({"kind": kind, "code": code, "error": error_in(code)})
    return found


def shape(code):
    """The compiled code without its names. A rename that captures or misses a variable changes it."""
    inner = [shape(it) for it in code.co_consts if isinstance(it, types.CodeType)]
    counts = [len(it) for it in (code.co_varnames, code.co_cellvars, code.co_freevars)]
    return [list(code.co_code[::2]), counts, inner]


def same_shape(before, after):
    compiled = lambda text: shape(compile(text, "<code>", "exec", dont_inherit=True))
    return error_in(after) is None and compiled(before) == compiled(after)


def global_uses(text, name):
    """How many scopes still take `name` for the module's."""
    count, pending = 0, [symtable.symtable(text, "<code>", "exec")]
    while pending:
        table = pending.pop()
        count += name in table.get_identifiers() and table.lookup(name).is_global()
        pending += table.get_children()
    return count


def library():
    paths = (path.relative_to(ROOT) for path in ROOT.rglob("*.py"))
    others = {"site-packages", "dist-packages", "test", "tests", "idle_test"}
    own = sorted(path.as_posix() for path in paths if others.isdisjoint(path.parts))
    return {"version": sys.version.split()[0], "paths": own}


def errors(texts):
    return [error_in(text) for text in texts]


if __name__ == "__main__":
    name, *arguments = json.loads(sys.stdin.buffer.read())
    json.dump(globals()[name](*arguments), sys.stdout)
