"""The layered sounds: blows and the gong. The cart makes its simpler ones with the console's synthesiser."""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np

from .pixels import Floats

RATE = 22050


def _time(seconds: float) -> Floats:
    return np.arange(int(seconds * RATE)) / RATE


def _hiss(t: Floats, low: float, high: float, decay: float) -> Floats:
    """Noise between two frequencies that dies away."""
    hertz = np.fft.rfftfreq(len(t), 1 / RATE) + 1
    spectrum = np.fft.rfft(np.random.default_rng(int(low + high)).normal(size=len(t)))
    band = np.fft.irfft(spectrum / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4), len(t))
    return band / band.std() * np.exp(-t / decay) * 0.4


def _thump(t: Floats, start: float, end: float, decay: float) -> Floats:
    hertz = end + (start - end) * np.exp(-t / (decay * 0.4))
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.exp(-t / decay)


def _ring(t: Floats, pitch: float, decay: float) -> Floats:
    """Struck metal: partials that are not whole multiples, the high ones dying first."""
    ratios = (1, 1.51, 2.02, 2.74, 3.43, 4.18, 5.4, 6.8)
    return np.sum([np.sin(2 * np.pi * pitch * r * t) * np.exp(-t * r**0.6 / decay) / r**0.7 for r in ratios], 0) / 3


SOUNDS: dict[str, tuple[float, Callable[[Floats], Floats]]] = {
    "light": (0.16, lambda t: _thump(t, 420, 130, 0.04) + 1.3 * _hiss(t, 900, 5000, 0.022)),
    "heavy": (0.4, lambda t: 2 * _thump(t, 300, 62, 0.09) + 2 * _hiss(t, 700, 6000, 0.03) + _hiss(t, 150, 1200, 0.1)),
    "block": (0.14, lambda t: _thump(t, 700, 260, 0.02) + _hiss(t, 300, 1600, 0.025) + _hiss(t, 4000, 9000, 0.008)),
    "armour": (0.4, lambda t: 1.6 * _ring(t, 410, 0.14) + _thump(t, 260, 90, 0.05) + _hiss(t, 2000, 7000, 0.015)),
    "parry": (0.6, lambda t: 1.3 * _ring(t, 1320, 0.22) + _hiss(t, 4000, 10000, 0.03)),
    "fall": (0.4, lambda t: 1.6 * _thump(t, 150, 48, 0.09) + _hiss(t, 80, 700, 0.09)),
    "knockout": (1.3, lambda t: 3 * _thump(t, 240, 40, 0.25) + 2 * _hiss(t, 500, 6000, 0.07) + _hiss(t, 60, 900, 0.35)),
    "gong": (1.6, lambda t: 1.2 * _ring(t, 147, 0.7) + 0.6 * _ring(t, 149.5, 0.8) + 0.3 * _hiss(t, 900, 4000, 0.2)),
}


def write(name: str, path: Path) -> None:
    seconds, voice = SOUNDS[name]
    t = _time(seconds)
    samples = np.tanh(voice(t)) * np.minimum(1, (seconds - t) / (seconds * 0.3))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * 0.7 * 32767).astype("<i2").tobytes())
