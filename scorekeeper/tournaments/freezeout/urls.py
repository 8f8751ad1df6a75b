from django.urls import include, path

from scorekeeper.tournaments.freezeout.views import entries, knock_outs, levels, moves, stacks, table
from scorekeeper.web.pools import slow

app_name = "freezeout"

at_the_desk = [
    path("draw/", slow(entries.DrawSeats.as_view()), name="draw"),
    path("take-back/", entries.TakeSeatsBack.as_view(), name="take_back"),
    path("level/", levels.GoToLevel.as_view(), name="go_to"),
    path("set-clock/", levels.SetClock.as_view(), name="set_clock"),
    path("moves/", moves.ConfirmMoves.as_view(), name="confirm"),
    path("moves/<int:move>/instead/", moves.MoveSomeoneElse.as_view(), name="instead"),
    path("accept-count/", stacks.AcceptCount.as_view(), name="write_off"),
    path("tables/<int:table>/", stacks.table, name="table"),
    path("players/<int:entrant>/seat/", entries.GiveSeat.as_view(), name="buy_in"),
    path("players/<int:entrant>/take-back/", entries.CancelEntry.as_view(), name="cancel"),
    path("add-on/", entries.GiveAddOn.as_view(), name="add_on"),
    path("players/<int:entrant>/rebuy/", entries.GiveRebuy.as_view(), name="rebuy"),
    path("players/<int:entrant>/rebuy/take-back/", entries.TakeRebuyBack.as_view(), name="no_rebuy"),
    path("players/<int:entrant>/add-on/take-back/", entries.TakeAddOnBack.as_view(), name="no_add_on"),
    path("players/<int:entrant>/going-home/", knock_outs.Retire.as_view(), name="retire"),
    path("eliminations/<int:elimination>/undo/", knock_outs.UndoElimination.as_view(), name="undo"),
    path("eliminations/<int:elimination>/place/", knock_outs.Reorder.as_view(), name="reorder"),
    path("players/<int:entrant>/stays/", moves.FixAtTable.as_view(), name="fix"),
]

at_the_table = [
    path("moves/", table.ConfirmMovesAtTable.as_view(), name="table_confirm"),
    path("moves/<int:move>/big-blind/", table.SendBigBlind.as_view(), name="big_blind"),
    path("players/<int:entrant>/rebuy/", table.Rebuy.as_view(), name="table_rebuy"),
    path("players/<int:entrant>/move-back/", table.MoveBack.as_view(), name="move_back"),
    path("deal-now/", table.DealNow.as_view(), name="deal_now"),
    path("out/", table.KnockOut.as_view(), name="out"),
    path("players/<int:entrant>/undo/", table.NotOutAfterAll.as_view(), name="table_undo"),
    path("count/", table.CountChips.as_view(), name="count"),
]

urlpatterns = [
    path("desk/<int:pk>/freezeout/", include(at_the_desk)),
    path("t/<slug:token>/freezeout/", include(at_the_table)),
]
