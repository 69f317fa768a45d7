"""The years that suit the loaded papers."""
