"""What the TEI Guidelines say about a text's elements, its date and its speakers."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from wordstats.sources.formats import tree
from wordstats.sources.parts import described, one_line

_MARKS = tree.rule(
    "p lg head ab item cell sp stage div u byline dateline salute signed opener closer trailer",
    "teiHeader standOff del surplus am idno",
    "lb pb cb w s label",
    "l",
    "note fw speaker figDesc desc vocal kinesic incident event gap pause shift witDetail wit",
)
# Of some readings, one is the text: the editor's if there is one, and else the first.
_ALTERNATIVES = ("choice", "app", "rdgGrp")
_EDITORS = ("corr", "reg", "expan", "lem")
_ELEMENTS_ONLY = (*_ALTERNATIVES, "subst")
# From the surest. The header's own publicationStmt and revisionDesc date the file, not the text.
_DATES = (
    ".//{*}profileDesc/{*}creation",
    ".//{*}standOff//{*}event[@type='written']",
    ".//{*}standOff//{*}event[@type='print']",
    ".//{*}standOff//{*}event[@type='premiere']",
    ".//{*}sourceDesc//{*}bibl[@type='firstEdition']//{*}date",
    ".//{*}settingDesc//{*}date",
    ".//{*}sourceDesc//{*}date",
    ".//{*}docDate",
)
_TRAITS = ("sex", "gender", "age", "occupation", "education", "socecStatus", "nationality", "birth")


def has_header(root: Any) -> bool:
    return root.find("{*}teiHeader") is not None


def bodies(root: Any) -> list[Any]:
    """The British National Corpus calls them wtext and stext."""
    for parent in root.iter(*(f"{{*}}{name}" for name in _ELEMENTS_ONLY)):
        # Indentation between readings is no space in the text.
        parent.text = None
        for child in parent:
            child.tail = None
    found = root.iter("{*}body", "{*}wtext", "{*}stext")
    return [body for body in found if next(body.iterancestors("{*}body"), None) is None] or [root]


def marks(element: Any, name: str) -> str:
    parent = element.getparent()
    if tree.name_of(parent) in _ALTERNATIVES:
        readings = [child for child in parent if tree.name_of(child) not in ("note", "wit")]
        best = (r for r in readings if any(tree.name_of(e) in _EDITORS for e in (r, *r[:1])))
        if element is not next(best, readings[0] if readings else None):
            return tree.UNSEEN
    return tree.JOIN if element.get("break") == "no" else _MARKS(element, name)


def marks_of_speech(element: Any, name: str) -> str:
    """Only what the one speaker says."""
    return tree.GAP if name in ("stage", "sp", "u", "head") else marks(element, name)


class Headers:
    """What the headers of a file say about each of its parts."""

    def __init__(self, root: Any) -> None:
        people = root.iter("{*}person", "{*}personGrp", "{*}role")
        self._people = {tree.attributes(person).get("id"): person for person in people}
        self._traits, self._about = cache(_traits), cache(_about)

    def about(self, element: Any) -> dict[str, Any]:
        """Of the nearest text that has a header, since a teiCorpus has many."""
        above = [element, *element.iterancestors()]
        return self._about(next(filter(has_header, above), above[-1]))

    def speaker(self, speech: Any) -> dict[str, str | None]:
        """Of several who speak at once, only what they have in common."""
        keys = [key.lstrip("#") for key in speech.get("who", "").split()]
        each = [
            self._traits(self._people[k]) if k in self._people else {"speaker": k} for k in keys
        ]
        if not each:
            return {"speaker": one_line((tree.first_text(speech, "speaker") or "").strip(" .:\n"))}
        common = {n: value for n, value in each[0].items() if all(o.get(n) == value for o in each)}
        names = " and ".join(person["speaker"] for person in each)
        return {"speaker": names, **common, "who": " ".join(keys)}


def _about(text: Any) -> dict[str, Any]:
    def named(path: str) -> str | None:
        found = text.find(f".//{{*}}titleStmt/{{*}}{path}")
        return None if found is None else _name(found)

    return described(named("title"), named("author"), next(_dates(text), None))


def _dates(text: Any) -> Iterator[str]:
    for path in _DATES:
        for found in text.iterfind(path):
            for date in [*found.iterfind("{*}date"), found]:
                ends = (date.get(name) for name in ("when", "date", "from", "notBefore", "value"))
                written = next(filter(None, ends), "".join(date.itertext()))
                is_a_life = list(date.iterancestors("{*}author", "{*}editor", "{*}persName"))
                if described(None, None, written)["year"] and not (is_a_life or _is_digital(date)):
                    yield written


def _is_digital(date: Any) -> bool:
    """Whether it dates an earlier electronic edition, which has a licence or says what it is."""
    return any(
        "digital" in source.get("type", "").lower() or source.find(".//{*}availability") is not None
        for source in date.iterancestors("{*}bibl", "{*}biblFull", "{*}biblStruct")
    )


def _name(element: Any) -> str | None:
    def apart(child: Any, name: str) -> str:
        return " " if name in ("forename", "surname", "roleName") else marks(child, name)

    own = element.find("{*}persName")
    return one_line(tree.text_of([element if own is None else own], apart))


def _traits(person: Any) -> dict[str, str]:
    own = tree.attributes(person)
    key, label = own.pop("id"), person.find("{*}persName")
    label = person.find("{*}name") if label is None else label
    label = person if tree.name_of(person) == "role" else label
    traits = {n: value for n, value in own.items() if n not in ("ana", "corresp", "sameAs")}
    for child in person:
        value = child.get("value") or child.get("when") or one_line("".join(child.itertext()))
        if tree.name_of(child) in _TRAITS and value:
            traits[tree.name_of(child)] = value
    return {"speaker": (label is not None and _name(label)) or key, **traits}
