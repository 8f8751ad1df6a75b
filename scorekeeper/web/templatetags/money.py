"""`{{ amount|money:currency }}` formats an amount that is in the currency's smallest unit."""

from django import template

from scorekeeper.web.money import format_amount

register = template.Library()

register.filter("money", format_amount)
