"""The chats that WhatsApp exports, on Android and on iOS: only what people wrote."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress

from wordstats.errors import warn
from wordstats.sources.parts import Opened, Part, numbered, paragraphs

_STAMP = re.compile(
    r"(?m)^[\u200e\u200f]?\[?(?P<day>(?:\d{1,4}\u200f?[./-] ?){2}\d{1,4})\.?[,،]? "
    r"(?:(?P<before>[^\W\d]{1,3}) ?)?"
    r"(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    r"(?:\s?(?P<half>[AaPp])\.?\s?[Mm]\.?| (?P<after>[^\W\d]{1,8})\.?)?(?:\] | [-–] )"
)
_MORNING = {"A", "a", "오전", "午前", "上午", "凌晨", "早上", "ص", "vorm", "morgens", "nachts"}
_AFTERNOON = {"P", "p", "오후", "午後", "下午", "中午", "傍晚", "晚上", "م", "nachm", "abends"}
_SPEAKER = re.compile(r"([^:\n“\"]{1,60}): ?")
# iOS starts whatever nobody typed with a direction mark. Android puts it in angle brackets.
_NOT_WRITTEN = re.compile(
    r"\u200e.*|<[^<>\n]*>$|^\S+\.\w{3,4} \([^()\n]*\)$|^null$"
    r"|^(?:This message was deleted|You deleted this message|Missed (?:voice|video) call)\.?$"
    r"|^(?:Diese Nachricht wurde gelöscht|Se eliminó este mensaje|Ce message a été supprimé"
    r"|Mensagem apagada|Dit bericht is verwijderd|Questo messaggio è stato eliminato)\.?$"
    r"|^POLL:|^OPTION: | \(\d+ votes?\)$|^location: https\S+$|^.*\.\w{3,4} • (?=\u200e)"
    r"|^(?:image|video|audio|sticker|GIF|document) omitted$",
    re.MULTILINE,
)


def is_a_chat(start: str) -> bool:
    stamps = list(_STAMP.finditer(start.lstrip()))
    spoken = sum(bool(_SPEAKER.match(start.lstrip(), stamp.end())) for stamp in stamps)
    # A diary has such stamps too. A new group has mostly notices, the first of them on encryption.
    is_enough = 2 * spoken > len(stamps) or (spoken and "encrypted" in start[:200])
    return bool(is_enough) and stamps[0].start() == 0


def messages(text: str, file: Opened) -> Iterator[Part]:
    stamps, said = list(_STAMP.finditer(text)), []
    for stamp, end in zip(stamps, [*(s.start() for s in stamps[1:]), len(text)], strict=True):
        # A line without a speaker is the program's own, as when someone joins.
        if speaker := _SPEAKER.match(text, stamp.end(), end):
            body = _NOT_WRITTEN.sub("", text[speaker.end() : end]).strip()
            said += [(stamp, speaker[1].strip("\u200e\u202a\u202c~\u202f "), body)] if body else []
    if file.options.split != "speech":
        yield Part(paragraphs(body for *_, body in said))
        return
    days = _days(stamps, file)
    for number, (stamp, name, body) in enumerate(said, 1):
        about: dict[str, object] = {"speaker": name, "time": stamp[0].strip("\u200e[] -–")}
        if day := days.get(stamp["day"]):
            hour = int(stamp["hour"])
            if half := set(stamp.group("before", "half", "after")) & (_MORNING | _AFTERNOON):
                hour = hour % 12 + (12 if half & _AFTERNOON else 0)
            clock = {"minutes": int(stamp["minute"]), "seconds": int(stamp["second"] or 0)}
            about["time"] = day + datetime.timedelta(hours=hour, **clock)
        yield Part(body, numbered(about, number))


def _days(stamps: list[re.Match[str]], file: Opened) -> dict[str, datetime.datetime]:
    """In the one order of day and month that gives real dates which run forwards."""
    written = list(dict.fromkeys(stamp["day"] for stamp in stamps))
    orders = ["%d/%m/%y", "%d/%m/%Y"]
    if "." not in written[0]:
        american = ["%m/%d/%y", "%m/%d/%Y"]
        # Only the phones of the United States write 3/5/24, 9:15 PM.
        is_american = (stamps[0]["half"] or "").isupper() and not re.search(
            r"\b0", " ".join(written)
        )
        orders = american if is_american and _readings(written, american) else orders + american
    if named := file.options.date_format:
        orders = [re.sub("[.-]", "/", named.split()[0].rstrip(","))]
    readings = _readings(written, [*orders, "%Y/%m/%d"])
    readings = {days for days in readings if list(days) == sorted(days)} or readings
    if len(readings) != 1:
        warn(
            f"The dates of {file.name} can be read in more than one way, so `time` is text.",
            "Name their {date_format}, such as %d/%m/%y.",
        )
        return {}
    return dict(zip(written, readings.pop(), strict=True))


def _readings(written: list[str], orders: list[str]) -> set[tuple[datetime.datetime, ...]]:
    found, plain = set(), [re.sub("[./-] ?", "/", day) for day in written]
    for order in orders:
        with suppress(ValueError):
            found.add(tuple(datetime.datetime.strptime(day, order) for day in plain))
    return found
