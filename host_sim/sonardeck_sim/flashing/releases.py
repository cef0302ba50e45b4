"""The MicroPython releases that Sonardeck supports. The manual and all messages use this list."""

type Release = tuple[int, int, int]

# A whole game has run on each of these on an emulated board. Sorted, oldest first.
VERIFIED_RELEASES: tuple[Release, ...] = ((1, 29, 0), (1, 30, 0))
RECOMMENDED_RELEASE = VERIFIED_RELEASES[-1]
OLDEST_RELEASE: Release = (1, 26, 0)  # earlier ones set up DMA wrongly on the Pico 2


def format_release(release: Release) -> str:
    return ".".join(map(str, release))


def choose_replacement(installed: Release | None) -> Release:
    """The newest verified release other than `installed`."""
    return max(release for release in VERIFIED_RELEASES if release != installed)
