"""What a person does on a page."""

from playwright.async_api import expect


def node(page, name):
    return page.locator(f".node[value='{name}']")


def forgive_failed_requests(console_errors):
    """The browser logs each request that is refused or cut off."""
    console_errors[:] = [it for it in console_errors if "Failed to load resource" not in it]


async def press(page, name):
    """The button or link of that name. In an open dialog, that one."""
    within = page.locator("dialog[open]") if await page.locator("dialog[open]").count() else page
    button, link = (within.get_by_role(it, name=name, exact=True) for it in ("button", "link"))
    await button.or_(link).click()


async def ends_as(page, outcome):
    await expect(page.locator("#live:not([data-live]) #outcome")).to_have_text(outcome)


async def sign_in(page, token):
    """On the page that asks for it."""
    await page.get_by_label("Token").fill(token)
    await page.keyboard.press("Enter")
    await page.locator("form[action='/logout']").wait_for(state="attached")
