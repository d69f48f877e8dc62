"""What a host prints or saves: the kit, the slips, the debrief and the exports."""
