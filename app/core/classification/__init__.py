"""Link prediction as classification of pairs, after Afonso, Santiago and Dias (2022)."""
