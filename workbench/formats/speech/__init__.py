"""Transcripts and subtitles: the spoken words, with speakers and times as metadata."""
