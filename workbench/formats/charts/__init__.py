"""Tables and plots of counts, for print."""
