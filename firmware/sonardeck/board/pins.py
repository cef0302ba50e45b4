"""The GPIO assignments. The drivers and the wiring drawings both read this table."""

# Every board. The strap is tied to ground on the hub and left open on a console.
STRAP = 22
PICO_LED = 25  # on the Pico itself. A Pico W has none there

# A console.
LINK_TX, LINK_RX = 0, 1  # UART0
PANEL_DATA = 2  # through the level shifter
BUZZER = 3
OLED_SDA, OLED_SCL = 4, 5  # I2C0
KEYS = (6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21)  # by key code, each to ground
PANEL_POWER = 26  # ADC0, on a divider that halves the panel's 5 V
# A matrix keypad, in place of KEYS. Rows count from the top, and columns from the left.
MATRIX_ROWS, MATRIX_COLUMNS = (6, 7, 8, 9), (10, 11, 12, 13)

# The hub. Each tuple has blue's entry, then yellow's.
HUB_TX = (0, 4)  # UART0, UART1
HUB_RX = (1, 5)
HUB_SELECT = ((6, 7), (8, 9))  # the multiplexer's low and high address bits
HUB_LED = 10
HUB_BUTTON = 11  # to ground
