"""The screens that set up USB controllers, and miss them."""
