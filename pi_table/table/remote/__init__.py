"""What a phone asks for: it is checked and answered at once, and nothing that a player would notice touches a round."""
