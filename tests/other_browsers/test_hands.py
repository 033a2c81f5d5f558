"""The pointer and the keys work in Firefox and WebKit."""

from fractions import Fraction

from selenium.webdriver import ActionChains, Keys

P = "input[type=range][name=p]"


def wait_for_share(tab, p, a=Fraction("0.8"), b=Fraction("0.2")):
    """The share of the sample that is ill, by Bayes' rule."""
    p = Fraction(p)
    tab.find('lab-explorer [data-slot="q"]', f"{float(p * a / (p * a + (1 - p) * b)):.4f}")


def wait_for_address(tab, name, text):
    tab.wait("(name, text) => new URL(location).searchParams.get(name) === text", name, text)


def marks(tab):
    return tab.evaluate("() => document.querySelector('.focus svg.marks').innerHTML")


def test_the_numbers_and_the_chart_follow_a_drag_before_it_ends(tab):
    tab.visit("binary?p=0.5")
    track, before = tab.find(P), marks(tab)
    ActionChains(tab.driver).click_and_hold(track).perform()
    stops = [0.5]
    for _ in range(3):
        ActionChains(tab.driver, duration=50).move_by_offset(25, 0).perform()
        moved = "(track, last) => track.value > last && track.value"
        stops.append(float(tab.wait(moved, track, stops[-1])))
        wait_for_share(tab, str(stops[-1]))
    assert marks(tab) != before
    ActionChains(tab.driver).release().perform()
    wait_for_address(tab, "p", f"{stops[-1]:.2f}")


def test_a_preset_sets_the_controls_and_back_undoes_it(tab):
    tab.visit("binary?p=0.5")
    tab.click("[data-preset]", "Reset")
    wait_for_share(tab, "0.25")
    assert tab.find(P).get_property("value") == "0.25"
    tab.driver.back()
    wait_for_share(tab, "0.5")


def test_a_typed_value_moves_the_slider(tab):
    tab.visit("binary")
    box = tab.find("[data-slider=p] [type=number]")
    box.send_keys(Keys.END, Keys.BACKSPACE * 2, "4", Keys.ENTER)
    wait_for_share(tab, "0.4")
    assert tab.find(P).get_property("value") == "0.4"


def test_an_answer_is_marked(tab):
    tab.visit("binary")
    tab.click("lab-question [name=answer]")
    tab.find("lab-question [name=answer]").send_keys("5/14")
    tab.click("lab-question button", "Check")
    assert tab.find("lab-question .marked").text.startswith("Correct")


def test_an_arrow_key_can_be_held_past_safaris_100_writes_to_the_address(tab):
    tab.visit("binary?p=0.1")
    tab.evaluate(
        """() => {
        const write = history.replaceState.bind(history);
        window.writes = [];
        history.replaceState = (...given) => (writes.push(performance.now()), write(...given));
        }"""
    )
    tab.find(P).send_keys(Keys.ARROW_RIGHT * 80, Keys.ARROW_LEFT * 50)
    wait_for_share(tab, "0.4")
    wait_for_address(tab, "p", "0.40")
    # A slow machine may spread the keys over more than Safari's 10 s, so count as well.
    writes = tab.evaluate("() => writes")
    assert 0 < len(writes) < 100
