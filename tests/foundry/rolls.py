"""Synthetic rolls, term by term as Foundry 13 stores them. test_pf1 holds them to real captures."""

import math
import re

_TERM = re.compile(r"(?P<body>.*?)(?:\[(?P<flavor>[^]]*)\])?")
_DICE = re.compile(r"(?P<number>\d+|\(.*\))d(?P<faces>\d+)(?P<modifier>[a-z]\w*)?")
_FUNCTION = re.compile(r"(?P<name>[a-zA-Z]*)\((?P<inside>.*)\)")
_FUNCTIONS = {"min": min, "max": max, "floor": math.floor}


def roll(formula, total, kind="Roll", **options):
    """The first die shows whatever makes the total, and every other a 1."""
    least = _roll(formula, iter(()), kind)["total"]
    first = 1 + total - least if isinstance(total, int) else 1
    return _roll(formula, iter([first]), kind) | {"options": options, "total": total}


def _roll(formula, faces, kind):
    pieces = _split(formula, "+-*/")
    terms, values = zip(*(_term(piece, faces, kind) for piece in pieces), strict=True)
    keys = {"class": kind, "options": {}, "dice": [], "formula": " ".join(pieces)}
    return keys | {
        "terms": list(terms),
        "total": eval(" ".join(map(str, values))),
        "evaluated": True,
    }


def _term(text, faces, kind):
    """The term, and what it adds to the sum."""
    if text in "+-*/":
        return {"class": "OperatorTerm", "options": {}, "evaluated": True, "operator": text}, text
    body, flavor = _TERM.fullmatch(text).groups()
    term = {"options": {"flavor": flavor}, "evaluated": True}
    inner = "Roll" if kind == "Roll" else "RollPF"
    if dice := _DICE.fullmatch(body):
        number = eval(dice["number"], dict(_FUNCTIONS))
        results = [{"result": next(faces, 1), "active": True} for _ in range(number)]
        term |= {"class": "Die", "number": number, "faces": int(dice["faces"]), "results": results}
        modifiers = [dice["modifier"]] if dice["modifier"] else []
        return term | {"modifiers": modifiers}, sum(die["result"] for die in results)
    if not (call := _FUNCTION.fullmatch(body)):
        return term | {"class": "NumericTerm", "number": eval(body)}, body
    if not call["name"]:
        rolled = _roll(call["inside"], faces, inner)
        keys = {"class": "ParentheticalTerm", "term": call["inside"], "roll": rolled}
        return term | keys, rolled["total"]
    arguments = _split(call["inside"], ",")[::2]
    rolls = [_roll(argument, faces, inner) for argument in arguments]
    if call["name"] == "sizeRoll":  # pf1 adds the dice for that size, which here is Medium
        arguments.append("d".join(arguments[:2]))
        rolls.append(_roll(arguments[-1], faces, inner))
        rolls[-1]["options"], rolls[-1]["terms"][0]["options"] = {"final": True, "flavor": ""}, {}
        result = rolls[-1]["total"]
    else:
        result = _FUNCTIONS[call["name"]](*(each["total"] for each in rolls))
    term |= {"class": "FunctionTerm", "fn": call["name"], "terms": arguments, "rolls": rolls}
    return term | {"result": result}, result


def _split(text, separators):
    """At the separators that are outside all brackets, which are kept."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character in separators and not depth:
            pieces += [character, ""]
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces if piece.strip()]
