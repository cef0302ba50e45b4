from tests.support.clipping import check_every_screen  # noqa: F401
from tests.support.lights import check_every_picture  # noqa: F401
