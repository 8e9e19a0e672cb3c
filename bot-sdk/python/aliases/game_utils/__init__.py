"""The Conquer kit under the original game's names, for editors and for scripts of your own."""
