"""What has been won: tonight's standings, the all-time bests, careers and awards."""
