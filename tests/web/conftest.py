import pytest

from tests.support.browser import browser as browser
from tests.support.browser import create_context
from tests.support.server import run_lan_server, serve_table


@pytest.fixture
def address(tmp_path):
    with serve_table(tmp_path) as address:
        yield address


@pytest.fixture
def lan_server(tmp_path):
    with run_lan_server(tmp_path) as lan_server:
        yield lan_server


@pytest.fixture
def page(browser, address):
    """A page that must log no error, and load nothing from another origin."""
    context, errors = create_context(browser, base_url=address, has_touch=True), []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on(
        "request", lambda request: request.url.startswith(address) or errors.append(request.url)
    )
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def open_device(browser, lan_server):
    """A function that opens a link in a new browser context, which shares no cookies."""
    contexts, errors = [], []

    def open_link(link, width=390, height=664, init_script="", is_first_visit=False):
        size = {"width": width, "height": height}
        is_phone = min(width, height) < 500
        contexts.append(
            create_context(
                browser,
                is_first_visit,
                base_url=lan_server.address,
                viewport=size,
                has_touch=is_phone,
                is_mobile=is_phone,
            )
        )
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        contexts[-1].add_init_script(init_script)
        page = contexts[-1].new_page()
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []
