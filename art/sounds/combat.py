"""Swords in the air, on armour, on each other, on wood and on stone."""

from art.sounds.dsp import Random, Signal, layered, reverberated, saturated
from art.sounds.foley import blade, burst, crunch, mail, plate, rattle, thump, timber, whoosh


def swing(rng: Random) -> Signal:
    peak, pitch = rng.uniform(0.06, 0.085), rng.uniform(950, 1350)
    dry = layered(
        (0, 1, whoosh(rng, 0.27, peak, pitch, 3.2)),
        (0, 0.6, whoosh(rng, 0.3, peak * 1.15, pitch * 0.33, 2.2)),
        (0, 0.35, whoosh(rng, 0.2, peak, pitch * 2.7, 9)),
        (0, 0.14, whoosh(rng, 0.18, peak, 6000, 1.2)),
        (0, 0.05, mail(rng, 0.14, 9)),
    )
    return reverberated(rng, saturated(dry, 1.3), 0.1, 0.08)


def swing_heavy(rng: Random) -> Signal:
    peak, pitch = rng.uniform(0.1, 0.13), rng.uniform(480, 640)
    dry = layered(
        (0, 1, whoosh(rng, 0.46, peak, pitch, 3)),
        (0, 0.85, whoosh(rng, 0.52, peak * 1.2, pitch * 0.3, 2.5)),
        (0, 0.35, whoosh(rng, 0.36, peak, pitch * 3, 8)),
        (0, 0.15, whoosh(rng, 0.3, peak, 4200, 1)),
        (0, 0.08, rattle(rng, 0.12, 3)),
    )
    return reverberated(rng, saturated(dry, 1.7), 0.14, 0.09)


def hit(rng: Random) -> Signal:
    impact = layered(
        (0, 0.8, burst(rng, 1500, 11_000, 0.005)),
        (0.003, 0.45, thump(rng, 96, 0.042)),
        (0, 0.7, burst(rng, 220, 1100, 0.028)),
        (0.004, 0.85, crunch(rng, 700, 5200, 0.055)),
        (0, 0.9, plate(rng, rng.uniform(340, 470), 0.055)),
        (0.015, 0.2, burst(rng, 3500, 9000, 0.045, 0.012)),
    )
    dry = layered(
        (0, 1, saturated(impact, 2.6)),
        (0.002, 0.42, blade(rng, rng.uniform(520, 700), 0.13)),
        (0.04, 0.1, mail(rng, 0.2, 14)),
    )
    return reverberated(rng, saturated(dry, 1.7), 0.18)


def hit_heavy(rng: Random) -> Signal:
    impact = layered(
        (0, 0.8, burst(rng, 1200, 10_000, 0.008)),
        (0.004, 0.55, thump(rng, 66, 0.095)),
        (0, 0.8, burst(rng, 140, 800, 0.06)),
        (0.004, 0.8, crunch(rng, 500, 4500, 0.08)),
        # The armour gives way a moment after the edge lands.
        (rng.uniform(0.035, 0.055), 0.5, crunch(rng, 300, 2600, 0.075, 260)),
        (0, 1, plate(rng, rng.uniform(190, 260), 0.12, 40)),
    )
    dry = layered(
        (0, 1, saturated(impact, 3.4)),
        (0.002, 0.42, blade(rng, rng.uniform(330, 430), 0.23)),
        (0.11, 0.16, rattle(rng, 0.22, 4)),
        (0.06, 0.1, mail(rng, 0.35, 22)),
    )
    return reverberated(rng, saturated(dry, 2), 0.25, 0.15)


def clang(rng: Random) -> Signal:
    dry = layered(
        (0, 0.9, burst(rng, 1800, 13_000, 0.004)),
        (0, 0.55, burst(rng, 300, 1500, 0.014)),
        (0, 0.25, thump(rng, 150, 0.015)),
        (0, 0.7, plate(rng, rng.uniform(800, 1100), 0.05)),
        (0, 1, blade(rng, rng.uniform(560, 780), 0.18)),
        (0.01, 0.28, crunch(rng, 2200, 9000, 0.07, 320)),
    )
    return reverberated(rng, saturated(dry, 2.2), 0.24, 0.13)


def guard(rng: Random) -> Signal:
    """Duller and shorter than a parry: the blade is braced, so it cannot ring."""
    dry = layered(
        (0, 0.8, burst(rng, 1200, 9000, 0.005)),
        (0, 0.6, thump(rng, 120, 0.035)),
        (0, 1, plate(rng, rng.uniform(420, 560), 0.06)),
        (0, 0.6, blade(rng, rng.uniform(380, 480), 0.08)),
        (0.03, 0.2, rattle(rng, 0.12, 3)),
    )
    return reverberated(rng, saturated(dry, 2.4), 0.18)


def parry(rng: Random) -> Signal:
    """A bright strike, the edges sliding apart, and a long ring as a reward."""
    dry = layered(
        (0, 1, burst(rng, 2500, 14_000, 0.004)),
        (0, 0.4, thump(rng, 170, 0.025)),
        (0, 0.6, plate(rng, rng.uniform(1200, 1500), 0.04)),
        (0, 1, blade(rng, rng.uniform(1050, 1250), 0.3)),
        (0.02, 0.35, whoosh(rng, 0.3, 0.09, 7000, 12)),
    )
    return reverberated(rng, saturated(dry, 1.9), 0.3, 0.17)


def guard_break(rng: Random) -> Signal:
    """Three rings, each lower than the last, as the defence comes apart."""
    pitch = rng.uniform(620, 720)
    dry = layered(
        (0, 0.9, burst(rng, 1200, 12_000, 0.01)),
        (0, 0.7, thump(rng, 62, 0.11)),
        (0, 1, plate(rng, rng.uniform(210, 260), 0.16, 40)),
        (0.005, 0.7, crunch(rng, 1500, 9000, 0.1, 240)),
        *((0.075 * n, 0.6 * 0.75**n, blade(rng, pitch * 0.72**n, 0.17)) for n in range(3)),
        (0.08, 0.3, mail(rng, 0.55, 36)),
    )
    return reverberated(rng, saturated(dry, 2.8), 0.28, 0.16)


def wood_hit(rng: Random) -> Signal:
    dry = layered(
        (0, 0.6, burst(rng, 1200, 7000, 0.004)),
        (0, 1, timber(rng, rng.uniform(250, 340), 0.045)),
        (0, 0.5, thump(rng, 110, 0.03)),
        (0.004, 0.4, crunch(rng, 900, 4500, 0.03, 300)),
        # Straw rustles, and a loose joint knocks.
        (0.01, 0.13, crunch(rng, 3000, 10_000, 0.08)),
        (rng.uniform(0.07, 0.1), 0.18, timber(rng, rng.uniform(450, 600), 0.022)),
    )
    return reverberated(rng, saturated(dry, 2), 0.15, 0.09)


def slam(rng: Random) -> Signal:
    """Flagstones crack, the ground booms, and chips rain down."""
    chips = [
        (at, 0.2 * (1 - at), timber(rng, rng.uniform(700, 1900), 0.01))
        for at in rng.uniform(0.18, 0.85, 14)
    ]
    dry = layered(
        (0, 0.8, burst(rng, 900, 9000, 0.01)),
        (0, 1, thump(rng, 50, 0.17)),
        (0, 0.8, crunch(rng, 200, 2600, 0.12, 200)),
        (0.02, 0.45, burst(rng, 45, 260, 0.24, 0.02)),
        (0, 0.3, blade(rng, rng.uniform(300, 380), 0.18)),
        *chips,
    )
    return reverberated(rng, saturated(dry, 2.6), 0.26, 0.17)


def glint(rng: Random) -> Signal:
    """The thin ring that warns of a blow, high enough to be heard through a fight."""
    dry = layered((0, 0.7, whoosh(rng, 0.2, 0.06, 6000, 10)), (0.04, 1, blade(rng, 1760, 0.09)))
    return reverberated(rng, dry, 0.12, 0.04)
