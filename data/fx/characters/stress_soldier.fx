# It is empty, so that soldiers do not inherit the husk's colour.
FxInfo
End
