"""The paper's plot of recall, precision and accuracy against the number of groups, as SVG."""

from collections.abc import Sequence

from synclean.grouping.evaluation.tables import CurvePoint
from synclean.io.files import StrPath, write_atomically

_LEFT, _TOP, _WIDTH, _HEIGHT = 56, 44, 560, 300
# Colours that differ also for colour-blind readers, and dashes that differ in print.
_SERIES = {
    "recall": ("#0072b2", "7 4"),
    "precision": ("#d55e00", "2 3"),
    "accuracy": ("#000000", "none"),
    "ari": ("#009e73", "10 3 2 3"),
}


def write_curve_plot(path: StrPath, points: Sequence[CurvePoint]) -> None:
    def x(groups: int) -> float:
        return round(_LEFT + _WIDTH * (groups - 1) / max(len(points) - 1, 1), 1)

    def y(value: float) -> float:
        return round(_TOP + _HEIGHT * (1 - max(value, 0)), 1)

    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        parts.append(f'<path d="M{_LEFT} {y(tick)}h{_WIDTH}" stroke="#ddd"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{y(tick) + 4}" text-anchor="end">{tick:.1f}</text>')
    for point in points[:: 1 + len(points) // 21]:
        parts.append(f'<text x="{x(point.groups)}" y="{y(0) + 20}" text-anchor="middle">{point.groups}</text>')
    parts.append(f'<text x="{_LEFT + _WIDTH / 2}" y="{y(0) + 44}" text-anchor="middle">number of groups</text>')
    for place, (name, (colour, dashes)) in enumerate(_SERIES.items()):
        pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        corners = " ".join(f"{x(point.groups)},{y(getattr(point, name))}" for point in points)
        parts.append(f'<polyline points="{corners}" {pen}/>')
        parts.append(f'<path d="M{_LEFT + 140 * place} 20h34" {pen}/>')
        parts.append(f'<text x="{_LEFT + 140 * place + 42}" y="24">{name.replace("ari", "ARI")}</text>')
    root = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="sans-serif" font-size="13">'
    with write_atomically(path) as file:
        file.write("\n".join([root, *parts, "</svg>\n"]).encode())
