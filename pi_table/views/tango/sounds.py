"""Every animal card makes the same sound, so that none hints at the call."""

from pi_table.views.kit.tunes import Tune

FLIP = Tune("flip")
TAP = Tune("tap")
HURRY = Tune("hurry")
TARANTULA = Tune("tarantula")
SLAP = Tune("slap")
TAKES = Tune("takes")
TAKES_MANY = Tune("takes-many")
PHOTO = Tune("photo")
RECORD = Tune("record")
ONE_LEFT = Tune("one-left")
LAST_CARD = Tune("last-card")
STOP = Tune("stop")
ASK = Tune("ask")

AT_A_REVEAL = FLIP, TARANTULA, ONE_LEFT, LAST_CARD
