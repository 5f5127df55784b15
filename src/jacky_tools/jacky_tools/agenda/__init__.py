"""Alarms, reminders and events: one agenda, in iCalendar."""
