"""The pages that wait for an order, each with its odds."""

from ... import keys
from ...i18n import Text, fill_template, join_texts, msg, msg_template
from ...uboat import tables
from ...uboat.boat import DETECTED, IDENTIFICATION
from ...uboat.bot import suggest_order
from ...uboat.narration import format_tonnage
from ...uboat.odds import compute_risk, get_certain_loss_reason
from ...uboat.orders import DOWN, HOME, LEFT, MOVES, PASS, RIGHT, STAY, UP, Order
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.hints import get_key_name
from .sea import SHIP_WIDTH, SIZE, draw_sight, get_left_x
from .sea_page import SeaPage, format_percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_HINTS = Item("advice", msg("DRONE: hint"), keys.DRONE), Item("menu", msg("MENU"), keys.MENU)
_RISK = msg("Risk is the chance of losing hull this turn. DRONE gives a hint, MENU takes a break.")
_MOVE_TEMPLATES = (  # by direction
    msg_template("Move up, with {key}"),
    msg_template("Move right, with {key}"),
    msg_template("Move down, with {key}"),
    msg_template("Move left, with {key}"),
)


class OrderPage(SeaPage):
    def handle_key(self, key: int) -> bool:
        if key == keys.DRONE:
            order, reason = suggest_order(self.boat)
            text = msg("{advice}. {reason}", advice=self.describe_order(order), reason=reason)
            self.game.ask_to_confirm(
                "uboat_hint",
                msg("HINT"),
                text,
                msg("OK: do it"),
                lambda: self.game.play_order(order),
            )
        else:
            self.handle_order_key(key)
        return True

    def handle_order_key(self, key: int) -> None:
        raise NotImplementedError

    def describe_order(self, order: Order) -> Text:
        """Return `order` in the words of a hint."""
        raise NotImplementedError


class ManoeuvrePage(OrderPage):
    screen_id = "uboat_manoeuvre"
    explanation = join_texts(
        "\n",
        (
            msg(
                "N rises, S dives, W and E sail, OK stays. Each takes a turn. SURFACE goes home.\n"
                "Sail up to a contact to identify it and fire. Planes see you only on the surface."
            ),
            _RISK,
        ),
    )

    def handle_order_key(self, key: int) -> None:
        if key == keys.SURFACE and self.boat.get_refusal(HOME):
            self.state.notifications.show_error(self.boat.get_refusal(HOME))
        elif key == keys.SURFACE:
            odds = format_percent(compute_risk(self.boat, HOME))
            text = msg(
                "The patrol ends with {tons}. Risk from the air: {risk}.",
                tons=format_tonnage(self.boat.tonnage),
                risk=odds,
            )
            self.game.ask_to_confirm(
                "uboat_home",
                msg("GO HOME?"),
                text,
                msg("OK: yes"),
                lambda: self.game.play_order(HOME),
            )
        elif key == keys.TORPEDO:
            self.state.notifications.show_error(msg("Move first, or stay with OK"))
        elif key == keys.OK or key < len(MOVES):
            self._move_boat(STAY if key == keys.OK else MOVES[key])

    def describe_order(self, order: Order) -> Text:
        if order.verb == "move":
            (direction,) = order.args
            return fill_template(_MOVE_TEMPLATES[direction], key=get_key_name(direction))
        return msg("Go home") if order is HOME else msg("Stay here")

    def describe_screen(self) -> ScreenContent:
        boat = self.boat
        home: Line = Item("hunted", msg("Hunted: no way home"))
        if not boat.hunt:
            hint = Item("home", msg("SURFACE: go home"), keys.SURFACE)
            home = hint, Item("risk", format_percent(compute_risk(boat, HOME)))
        sail_keys = [key for key in (RIGHT, LEFT) if not boat.get_refusal(MOVES[key])]
        names = join_texts("", [get_key_name(key) for key in sail_keys])
        depths = [tables.DEPTHS[(boat.depth + offset) % len(tables.DEPTHS)] for offset in (-1, 1)]
        body = [
            (Item("situation", self._describe_situation()), Item("label", msg("risk"))),
            self._describe_move(Item("rise", msg("N: to {depth}", depth=depths[0]), UP), MOVES[UP]),
            self._describe_move(
                Item("sail", msg("{keys}: go  OK: stay", keys=names), keys.OK, *sail_keys), STAY
            ),
            self._describe_move(
                Item("dive", msg("S: to {depth}", depth=depths[1]), DOWN), MOVES[DOWN]
            ),
            home,
        ]
        return self.describe_at_sea(body, _HINTS)

    def _move_boat(self, order: Order) -> None:
        refusal = self.boat.get_refusal(order)
        if refusal:
            self.state.notifications.show_error(refusal)
        elif get_certain_loss_reason(self.boat, order):
            self.game.show_warning(
                "uboat_certain_death",
                msg("CERTAIN DEATH"),
                get_certain_loss_reason(self.boat, order),
                lambda: self.game.play_order(order),
            )
        else:
            self.game.play_order(order)

    def _describe_situation(self) -> Text:
        boat = self.boat
        if boat.turn == tables.TURNS:
            return msg("Last turn!")
        if boat.hunt:
            return msg("Found! Go deep") if boat.hunt == DETECTED else msg("Hunted. Go deep")
        if boat.spotted:
            return msg("Spotted! Dive")
        if boat.depth and boat.power <= 2:
            return msg("Power is low!")
        return msg("Your move") if boat.ships and boat.torpedoes else msg("All done here")

    def _describe_move(self, hint: Item, order: Order) -> "Line":
        """Return `hint` with the risk of `order`, or a blank line if that is refused."""
        boat = self.boat
        if boat.get_refusal(order):
            return BLANK
        return hint, Item(
            "risk",
            msg("LOST")
            if get_certain_loss_reason(boat, order)
            else format_percent(compute_risk(boat, order)),
        )


class PeriscopePage(OrderPage):
    """Picks a contact to identify, or ships to fire at."""

    screen_id = "uboat_periscope"
    explanation = join_texts(
        "\n",
        (
            msg(
                "A mark blinks over what you have in sight. W and E pick another, if there is one."
                "\nOK identifies a contact. TORPEDO fires at a ship, which brings the destroyer. "
                "BACK passes."
            ),
            _RISK,
        ),
    )
    selected_index = 0

    def handle_order_key(self, key: int) -> None:
        orders = self.boat.list_choices()
        is_firing = self.boat.phase != IDENTIFICATION
        if key in (keys.EAST, keys.WEST):
            self.selected_index = (self.selected_index + (1 if key == keys.EAST else -1)) % len(
                orders
            )
        elif key == keys.BACK:
            self.game.play_order(PASS)
        elif key == (keys.TORPEDO if is_firing else keys.OK):
            self.game.play_order(orders[self.selected_index])
        elif key in (keys.OK, keys.TORPEDO, keys.NORTH, keys.SOUTH, keys.SURFACE):
            self.state.notifications.show_error(
                msg("Fire, or hold fire") if is_firing else msg("Identify, or ignore")
            )

    def handle_tap(self, pixel: int) -> None:
        for index, order in enumerate(self.boat.list_choices()):
            if len(order.args) == 1 and 0 <= pixel % SIZE - get_left_x(*order.args) < SHIP_WIDTH:
                self.selected_index = index

    def describe_order(self, order: Order) -> Text:
        if order.verb == "fire":
            return msg("Fire at {ships}", ships=self._describe_ships(order))
        return msg("Hold fire") if order is PASS else msg("Identify it")

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for column in self.boat.list_choices()[self.selected_index].args:
            draw_sight(canvas, column)

    def describe_screen(self) -> ScreenContent:
        boat, orders = self.boat, self.boat.list_choices()
        order, select = orders[self.selected_index], BLANK
        if len(orders) > 1:
            text = msg(
                "W E: pick, {number} of {total}", number=self.selected_index + 1, total=len(orders)
            )
            select = Item("select", text, keys.WEST, keys.EAST)
        if boat.phase == IDENTIFICATION:
            odds = Item("odds", format_percent(tables.REAL_SHIP.probability))
            body: list[Line] = [
                Item("contact", msg("Smoke on the horizon!")),
                (Item("label", msg("Chance of a ship")), odds),
                Item("identify", msg("OK: identify it"), keys.OK),
                Item("pass", msg("BACK: ignore it"), keys.BACK),
            ]
            return self.describe_at_sea(body + [select], _HINTS)
        target, fire = self._describe_ships(order), msg("TORPEDO: fire")
        if len(order.args) > 1:
            fire = msg("TORPEDO: fire both")
        elif boat.get_ship(*order.args).hits_to_sink > 1:
            target = msg("{tons}: two hits", tons=target)
        else:
            target = msg("{tons} in sight", tons=target)
        hit = format_percent(tables.TORPEDO_HIT[boat.depth].probability)
        body = [
            Item("target", target),
            Item("fire", fire, keys.TORPEDO),
            Item(
                "odds",
                msg(
                    " Hits {hit}, risk {risk}",
                    hit=hit,
                    risk=format_percent(compute_risk(boat, order)),
                ),
            ),
            Item(
                "pass",
                msg("BACK: hold, risk {risk}", risk=format_percent(compute_risk(boat, PASS))),
                keys.BACK,
            ),
        ]
        return self.describe_at_sea(body + [select], _HINTS)

    def _describe_ships(self, order: Order) -> Text:
        return join_texts(
            " + ", [format_tonnage(self.boat.get_ship(column).tonnage) for column in order.args]
        )
