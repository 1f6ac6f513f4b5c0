# Leaves that blow from a tree. Its origin is in the tree's crown.
FxInfo
Condition
    Event
        Part :leaves.part
    End
End
End
