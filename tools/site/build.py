"""Assembles the site from the seat page, the firmware and MicroPython's WebAssembly port.

Code and data go into one directory that is named for their hash. index.html names that directory,
so a page cannot load files of two versions, whatever a host or a browser has cached.
"""

import json
import re
import shutil
from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from sonardeck.keys import LEGENDS
from sonardeck_sim import web
from sonardeck_sim.face import FACE
from sonardeck_sim.locales import LANGUAGES, WEB, load_translations
from tools.site import web_app
from tools.site.archive import build_archive, read_sources

DIRECTORY = Path(__file__).parent
STATIC = Path(web.__file__).with_name("static")
INTERPRETER_DIRECTORY = DIRECTORY / "node_modules/@micropython/micropython-webassembly-pyscript"
_SERVICE_WORKER = "service-worker.js"
_VERSION_PLACEHOLDER = "{version}"
_HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'">
  <script type="module" async src="/static/start-worker.js"></script>"""
_LINKS = """\
  <link rel="stylesheet" href="/static/lone.css">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
"""

type Files = dict[str, bytes]  # by relative path


class BuildError(Exception):
    pass


def build_site() -> Files:
    return assemble_site(build_assets())


def build_assets() -> Files:
    """Return the files of the versioned directory. The site's link.js replaces the server's."""
    if not INTERPRETER_DIRECTORY.is_dir():
        raise BuildError(f"{INTERPRETER_DIRECTORY} is missing: `make site` installs it")
    paths = [*STATIC.iterdir(), *(DIRECTORY / "static").iterdir()]
    values = {
        "face": {**asdict(FACE), "legends": LEGENDS},
        "messages/languages": LANGUAGES,
        **{f"messages/{language}": load_translations(language, WEB) for language in LANGUAGES},
    }
    return {
        **{path.name: path.read_bytes() for path in paths if path.suffix != ".html"},
        **{f"{name}.json": json.dumps(value).encode() for name, value in values.items()},
        # Some hosts know no media type for .mjs, and would add a Content-Encoding to .gz.
        "micropython.js": (INTERPRETER_DIRECTORY / "micropython.mjs").read_bytes(),
        "micropython.wasm": (INTERPRETER_DIRECTORY / "micropython.wasm").read_bytes(),
        "firmware.bin": build_archive(read_sources()),
    }


def assemble_site(assets: Files) -> Files:
    page = _build_page()
    service_worker = (DIRECTORY / _SERVICE_WORKER).read_text(encoding="utf-8")
    app_files = {"manifest.json": web_app.build_manifest()}
    app_files |= {f"icon-{size}.png": web_app.draw_icon(size) for size in web_app.ICON_SIZES}
    inputs = page, service_worker, sorted(_compute_integrities(assets | app_files).items())
    version = sha256(repr(inputs).encode()).hexdigest()[:12]
    files = app_files | {f"{version}/{name}": data for name, data in assets.items()}
    constants = f'const VERSION = "{version}";\n'
    constants += f"const INTEGRITIES = {json.dumps(_compute_integrities(files), sort_keys=True)};\n"
    return files | {
        "index.html": page.replace(_VERSION_PLACEHOLDER, version).encode(),
        _SERVICE_WORKER: (constants + service_worker).encode(),
    }


def write_site(files: Files, output_directory: Path) -> None:
    if output_directory.exists():
        is_site = (output_directory / _SERVICE_WORKER).exists() and any(
            output_directory.glob("*/firmware.bin")
        )
        if not is_site and (output_directory.is_file() or any(output_directory.iterdir())):
            raise BuildError(f"{output_directory} exists, and is neither empty nor an earlier site")
        shutil.rmtree(output_directory)
    for name, data in files.items():
        path = output_directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _build_page() -> str:
    """Return seat.html with relative URLs, and with the site's own elements."""
    page = (STATIC / "seat.html").read_text(encoding="utf-8")
    insertions = {
        '<meta name="viewport"': _HEAD + "\n  ",
        "</head>": _LINKS,
        "</body>": (DIRECTORY / "static/lone.html").read_text(encoding="utf-8"),
    }
    for anchor, html in insertions.items():
        if page.count(anchor) != 1:
            raise BuildError(f"seat.html must contain {anchor!r} exactly once")
        page = page.replace(anchor, html + anchor)
    page = page.replace('"/static/', f'"{_VERSION_PLACEHOLDER}/')
    return re.sub(r' href="/[^"]*"( title="[^"]*")?', "", page)  # links to the server's other pages


def _compute_integrities(files: Files) -> dict[str, str]:
    """Return each file's Subresource Integrity value."""
    return {
        name: "sha256-" + b64encode(sha256(data).digest()).decode() for name, data in files.items()
    }
