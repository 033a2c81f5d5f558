"""Shiny tuned by hand: bare range inputs with no debounce, and one message that patches the page."""

from shiny import App, reactive, ui

SCRIPT = """
for (const slider of document.querySelectorAll("[type=range]"))
  slider.oninput = () => Shiny.setInputValue(slider.name, +slider.value);
$(document).on("shiny:connected", () => document.querySelectorAll("[type=range]").forEach((s) => s.oninput()));
Shiny.addCustomMessageHandler("draw", ({ steps, chart }) => {
  document.getElementById("steps").innerHTML = steps;
  document.getElementById("chart").innerHTML = chart;
});
"""
SLIDER = (
    '<input type="range" name="{}" min=".01" max=".99" step=".01" value="{}" style="width:230px">'
)
page = ui.page_fluid(
    *(ui.HTML(SLIDER.format(*each)) for each in (("p", 0.25), ("a", 0.8), ("b", 0.2))),
    ui.HTML('<svg id="chart" width="900" height="260"></svg><div id="steps"></div>'),
    ui.tags.script(ui.HTML(SCRIPT)),
)


def server(input, output, session):
    @reactive.effect
    async def draw():
        p, a, b = input.p(), input.a(), input.b()
        ill, well = p * a, (1 - p) * b
        z = ill + well
        q = ill / z
        lines = (
            f"<mi>pa</mi><mo>=</mo><mn>{p:.2f}</mn><mo>×</mo><mn>{a:.2f}</mn><mo>=</mo><mn>{ill:.4f}</mn>",
            f"<mi>Z</mi><mo>=</mo><mn>{ill:.4f}</mn><mo>+</mo><mn>{well:.4f}</mn><mo>=</mo><mn>{z:.4f}</mn>",
            f"<mi>q</mi><mo>=</mo><mfrac><mn>{ill:.4f}</mn><mn>{z:.4f}</mn></mfrac><mo>=</mo><mn>{q:.4f}</mn>",
            f"<mn>{q:.4f}</mn><mo>+</mo><mn>{1 - q:.4f}</mn><mo>=</mo><mn>1</mn>",
        )
        chart = "".join(
            f'<circle cx="{12 + i % 10 * 25}" cy="{12 + i // 10 * 25}" r="{9 if i < 100 * p else 5}" '
            f'fill="{"orange" if i < 100 * ill or i >= 100 - 100 * well else "steelblue"}"/>'
            for i in range(100)
        )
        for row, (first, second) in enumerate(((p, 1 - p), (ill, well), (q, 1 - q))):
            chart += f'<rect x="300" y="{row * 80}" width="{250 * (first + second)}" height="50" fill="silver"/>'
            chart += f'<rect x="300" y="{row * 80}" width="{250 * first}" height="50"/>'
        grid = (i / 40 for i in range(41))
        points = " ".join(
            f"{600 + 250 * x:.1f},{250 - 250 * x * a / (x * a + (1 - x) * b):.1f}" for x in grid
        )
        chart += f'<polyline points="{points}" fill="none" stroke="teal"/>'
        chart += f'<text x="{600 + 250 * p}" y="{250 - 250 * q}">q = {q:.4f}</text>'
        steps = "".join(f'<math display="block">{line}</math>' for line in lines)
        await session.send_custom_message("draw", {"steps": steps, "chart": chart})


app = App(page, server)
