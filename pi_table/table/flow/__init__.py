"""The screens, and the way between them. A screen does its own work, and `navigator` says where each answer leads."""
