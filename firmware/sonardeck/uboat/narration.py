"""Formats a patrol's events as text, for the OLED and for `sonardeck replay`."""

from ..i18n import Text, fill_template, join_texts, msg, msg_template
from .events import Event, Roll

# For each kind of roll: its heading and the label of a success. Each fits one OLED line.
_ROLLS = {
    "identify": (msg("What is out there?"), msg_template("A ship on {faces}")),
    "size": (msg("A big one! Which die?"), ""),
    "weigh": (msg("How big is it?"), ""),
    "spot": (msg("A plane is overhead."), msg_template("Spotted on {faces}")),
    "strafe": (msg("The plane attacks!"), msg_template("Damage on {faces}")),
    "torpedo": (msg("Torpedo away!"), msg_template("A hit on {faces}")),
    "search": (msg("The destroyer pings."), msg_template("Found on {faces}")),
    "attack": (msg("Depth charges!"), msg_template("Damage on {faces}")),
    "repair": (msg("The crew sets to."), msg_template("Repaired on {faces}")),
    "plunge": (msg("The boat plunges!"), msg_template("Crushed on {faces}")),
}

_OUTCOMES = {
    "battery": msg_template("On battery. Turns of power left: {number}."),
    "auxiliary": msg_template("On auxiliary power! Turns left: {number}."),
    "recharged": msg_template("The battery is full again."),
    "false": msg_template("A false contact."),
    "ship": msg_template("A ship of {tons}."),
    "giant": msg_template("{tons}! It will take two hits."),
    "unseen": msg_template("It flies on."),
    "spotted": msg_template("Spotted! It attacks until you dive."),
    "miss": msg_template("A miss."),
    "crippled": msg_template("A hit! One more will sink it."),
    "sunk": msg_template("A hit! {tons} sunk."),
    "searching": msg_template("The wake is seen. A destroyer searches."),
    "betrayed": msg_template("The shot gives you away to a destroyer!"),
    "unheard": msg_template("No echo yet."),
    "detected": msg_template("It has found you!"),
    "unharmed": msg_template("No harm done."),
    "damaged": msg_template("The boat is hit!"),
    "repaired": msg_template("Repaired in time."),
    "holed": msg_template("The leak is too big. Hull left: {number}."),
    "levelled": msg_template("It levels off in time."),
    "evaded": msg_template("Deep and silent. The destroyer gives up."),
    "homeward": msg_template("You turn for home, on the surface."),
    "home": msg_template("Safe in harbour."),
    "wrecked": msg_template("The hull gives way."),
    "powerless": msg_template("The power ran out under water."),
    "imploded": msg_template("The sea crushes the hull."),
    "overdue": msg_template("Still under water after the last turn."),
}


def format_tonnage(tonnage: int) -> Text:
    millions, thousands = divmod(tonnage, 1000)
    if millions:
        padded = f"{thousands:03}"
        return msg("{millions},{thousands},000 t", millions=millions, thousands=padded)
    return msg("{thousands},000 t", thousands=thousands) if thousands else msg("0 t")


def describe_roll(roll: Roll) -> list[Text]:
    """Return two lines: the purpose of `roll`, and the faces that succeed."""
    question, success_template = _ROLLS[roll.kind]
    if not roll.table:
        return [question, msg("One d{sides}", sides=roll.sides)]
    lowest, highest = roll.table.lowest, roll.table.highest
    faces = f"{lowest}-{highest}" if highest > lowest else str(lowest)
    return [question, fill_template(success_template, faces=faces)]


def describe_event(event: Event) -> Text:
    if isinstance(event, Roll):
        return msg(
            "{stake}: {face}.", stake=join_texts(" ", describe_roll(event)), face=event.number
        )
    return fill_template(
        _OUTCOMES[event.kind], number=event.number, tons=format_tonnage(event.number)
    )
