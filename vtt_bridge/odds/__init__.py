"""What a rule will do before game night: exact odds, as figures."""
