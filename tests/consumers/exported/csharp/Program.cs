using System;
using ConsumerExported;

var crowd = new TrapCrowd();
Senses[] senses = { new() { From = Status.None }, new() { From = Status.None } };
MemberId id = crowd.Spawn(1, 0), gone = crowd.Spawn(1, 1);
crowd.Remove(gone, senses);
crowd.Dispatch(id, Event.Echo(200, -5, new Pair { Value0 = -3, Value1 = 0.5 }, 1.5, Status.Default, true), senses);
var (sender, back) = crowd.Tick(3, senses)[0];
Check(back.IsEcho(out byte number, out long kind, out Pair pair, out double wait, out Status status, out bool flag) && !back.IsPanic());
Check((sender, number, kind, pair.Value0, pair.Value1, wait, status, flag) == (id, 200, -5, -3, 0.5, 1.5, Status.Default, true));
Check(senses[0].Senses_ == 3 && crowd.Params(id).Type == 4 && crowd.Rows == 2);

using var rocks = new RockCrowd();
MemberId rock = rocks.Spawn(0, 0);
Check(rocks.Tick(1, new Pair[1]).IsEmpty && rocks.States(rock)[0] == RockState.Still);

using var guests = new GuestCrowd();
var pairs = new Pair[1];
guests.Spawn(0, 0);
guests.Tick(1, pairs);
Check(guests.Reclaim(pairs));
guests.Broadcast(Event.Spin(), pairs);
Check(!guests.Reclaim(pairs));

Fails(WalkonStatus.BadMember, "another crowd's", () => crowd.Remove(rock, senses));
Fails(WalkonStatus.BadMember, "null", () => crowd.Remove(default, senses));
Fails(WalkonStatus.BadMember, "removed", () => crowd.Remove(gone, senses));
Fails(WalkonStatus.ShortArray, "only 0", () => crowd.Tick(1, null));
Fails(WalkonStatus.UnknownEvent, "the number 9", () => crowd.Broadcast(new Event { Kind = (EventKind)9 }, senses));
Fails(WalkonStatus.BadSave, "damaged", () => crowd.Load(crowd.Save().AsSpan(0, 30)));
Fails(WalkonStatus.Panicked, "the trap has sprung", () => crowd.Broadcast(Event.Panic(), senses));
crowd.Dispose();
crowd.Dispose();
try
{
    crowd.Drain();
    Check(false);
}
catch (ObjectDisposedException) { }

static void Check(bool holds, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
{
    if (!holds) throw new InvalidOperationException($"line {line}");
}

static void Fails(WalkonStatus status, string message, Action call)
{
    try
    {
        call();
    }
    catch (WalkonException error) when (error.Status == status && error.Message.Contains(message))
    {
        return;
    }
    throw new InvalidOperationException($"expected: {message}");
}
