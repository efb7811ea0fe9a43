"""Native writers' stock errors."""
