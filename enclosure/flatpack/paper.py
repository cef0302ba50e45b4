"""A full-size template to paste on cardboard. It fits both A4 and US Letter."""

import math
from pathlib import Path

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from enclosure.flatpack.nesting import Line, Pattern, Sheet, nest_patterns
from enclosure.flatpack.plates import Kit

WIDTH, HEIGHT = 268.0, 192.0  # what is left of either paper after margins, captions and ruler
LEFT, BOTTOM = 5.5, 10.0
GAP = 5.0
OVERLAP = 15.0
RULER = 100

Page = tuple[Sheet, float, float]  # a sheet, and the point of it at the page's bottom left


def paginate_kit(kit: Kit) -> list[Page]:
    """Return the template's pages. A piece larger than the paper spans several, which overlap."""
    pages = []
    for sheet in nest_patterns(
        (Pattern.from_plate(plate, kerf=0) for plate in kit.plates), WIDTH, HEIGHT, GAP
    ):
        right, top = _get_extent(sheet)
        pages += [
            (sheet, x, y)
            for y in _get_page_offsets(top, HEIGHT)
            for x in _get_page_offsets(right, WIDTH)
        ]
    return pages


def _get_extent(sheet: Sheet) -> tuple[float, float]:
    right, top = (max(pattern.high[axis] for pattern in sheet.patterns) for axis in (0, 1))
    return right, top


def _get_page_offsets(length: float, page: float) -> list[float]:
    step = page - OVERLAP
    return [n * step for n in range(1 + max(0, math.ceil((length - page - 1e-6) / step)))]


def write_pdf(kit: Kit, path: Path) -> None:
    canvas = Canvas(str(path), pagesize=landscape(A4), invariant=True)
    canvas.setTitle(f"Sonardeck {kit.name}")
    thickness = {plate.name: plate.thickness for plate in kit.plates}
    all_pages = paginate_kit(kit)
    for number, (sheet, x, y) in enumerate(all_pages, 1):
        canvas.scale(mm, mm)
        canvas.translate(LEFT, BOTTOM)
        canvas.setFont("Helvetica", 2.2)
        _draw_ruler(canvas, f"Sonardeck {kit.name}, page {number} of {len(all_pages)}.")
        window = canvas.beginPath()
        window.rect(-0.5, -0.5, WIDTH + 1, HEIGHT + 4)
        canvas.clipPath(window, stroke=0)
        canvas.translate(-x, -y)
        _draw_registration_marks(canvas, sheet)
        for pattern in sheet.patterns:
            if pattern.high[0] > x:
                _draw_caption(canvas, pattern, thickness[pattern.name], x)
            for line in pattern.cuts:
                _draw_line(canvas, line, width=0.15, closed=True)
            for line in pattern.marks:
                _draw_line(canvas, line, width=0.45, closed=False)
        canvas.showPage()
    canvas.save()


def _draw_caption(canvas: Canvas, pattern: Pattern, thickness: float, page_x: float) -> None:
    """Name a piece on each of its pages. A small one gets its type above its thickness."""
    left, baseline, size = max(pattern.low[0], page_x), pattern.high[1] + 0.6, f"{thickness:g} mm"
    if pattern.name.startswith(("cap", "spacer")):
        canvas.drawString(left, baseline + 2.1, pattern.name.split()[0])
        canvas.drawString(left, baseline, size)
    else:
        canvas.drawString(left, baseline, f"{pattern.name}, {size}")


def _draw_ruler(canvas: Canvas, title: str) -> None:
    canvas.setLineWidth(0.15)
    canvas.line(0, -4.5, RULER, -4.5)
    for x in range(0, RULER + 1, 10):
        canvas.line(x, -4.5, x, -2.5)
    canvas.drawString(RULER + 3, -4.5, f"{title} Print at actual size: this line is {RULER} mm.")


def _draw_registration_marks(canvas: Canvas, sheet: Sheet) -> None:
    """Draw the crosses that align two overlapping pages."""
    right, top = _get_extent(sheet)
    xs, ys = _get_page_offsets(right, WIDTH), _get_page_offsets(top, HEIGHT)
    crosses = [(x + OVERLAP / 2, top * fraction) for x in xs[1:] for fraction in (0.2, 0.8)]
    crosses += [(right * fraction, y + OVERLAP / 2) for y in ys[1:] for fraction in (0.2, 0.8)]
    for x, y in crosses:
        canvas.line(x - 4, y, x + 4, y)
        canvas.line(x, y - 4, x, y + 4)
        canvas.drawString(x + 0.5, y + 0.8, "join")


def _draw_line(canvas: Canvas, line: Line, width: float, closed: bool) -> None:
    path = canvas.beginPath()
    path.moveTo(*line[0])
    for point in line[1:]:
        path.lineTo(*point)
    if closed:
        path.close()
    canvas.setLineWidth(width)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    canvas.drawPath(path)
