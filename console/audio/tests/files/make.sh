#!/bin/sh
# Writes the test sounds with SoX.
set -eu
cd "$(dirname "$0")"

tones() { sox -R -D -n -c 2 "$@" synth 0.25 sine 440 sine 660 vol 0.5; }

tones -r 8000 -e unsigned -b 8 u8.wav
tones -r 8000 -e signed -b 24 s24.wav
tones -r 4000 -e signed -b 32 s32.wav
tones -r 4000 -e float -b 32 f32.wav
tones -r 4000 -e float -b 64 f64.wav
tones -r 8000 -e a-law alaw.wav
tones -r 8000 -e u-law ulaw.wav
tones -r 22050 -e ima-adpcm ima.wav
tones -r 22050 -e ms-adpcm ms.wav
tones -r 44100 --comment LOOPSTART=4410 --add-comment LOOPLENGTH=4410 vorbis.ogg
