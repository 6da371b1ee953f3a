// The game loop in C#. Usage: SEED SAVE_TO LOAD_FROM

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Guards;

CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
ulong seed = ulong.Parse(args[0], CultureInfo.InvariantCulture);
Senses[] senses = Enumerable.Repeat(new Senses { Distance = 99 }, 6).ToArray();
MemberId[] ids = new MemberId[senses.Length];

using (var crowd = new GuardCrowd())
{
    crowd.Tune("params.sight = { min = 15 }");
    for (uint index = 0; index < ids.Length; index++)
    {
        ids[index] = crowd.Spawn(seed, index);
        GuardParams own = crowd.Params(ids[index]);
        string rank = own.Variant == GuardVariant.Veteran ? "veteran" : "recruit";
        Console.WriteLine($"{index} is a {rank} who sees {own.Sight} m and searches {(int)(own.Patience * 1000)} ms");
    }
    crowd.SetPace(ids[5], period: 1);
    crowd.Dispatch(ids[0], Event.Noise(9), senses);
    Play(crowd, 0, 20);
    File.WriteAllBytes(args[1], crowd.Save());
}

using (var crowd = new GuardCrowd())
{
    crowd.Load(File.ReadAllBytes(args[2]));
    crowd.Remove(ids[1], senses);
    crowd.Broadcast(Event.Noise(5), senses);
    Play(crowd, 20, 40);
    foreach (MemberId id in crowd.Members())
    {
        Console.WriteLine($"{id.Row} is {(crowd.IsIn(id, GuardState.BrainCalm) ? "calm" : "alert")}");
    }
}

void Play(GuardCrowd crowd, int first, int end)
{
    for (int frame = first; frame < end; frame++)
    {
        for (int row = 0; row < senses.Length; row++)
        {
            var thief = new Point { X = frame, Y = -row };
            senses[row] = new Senses { Thief = thief, Distance = Math.Abs(3 * frame - 60 - 8 * row), IsDark = frame >= 30 };
        }
        foreach (var (id, emitted) in crowd.Tick(0.25, senses))
        {
            if (emitted.IsShoot(out Point at, out Weapon weapon))
            {
                Console.WriteLine($"{frame}: {id.Row} shoots {(int)weapon} at {at.X},{at.Y}");
            }
            else if (emitted.IsGaveUp())
            {
                Console.WriteLine($"{frame}: {id.Row} gives up");
            }
        }
    }
}
