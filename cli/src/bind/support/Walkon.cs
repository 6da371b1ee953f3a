    /// <summary>What has gone wrong.</summary>
    public enum WalkonStatus
    {
        /// <summary>Nothing.</summary>
        Ok = 0,
        /// <summary>The crowd is in use by another thread.</summary>
        BadHandle = 1,
        /// <summary>The crowd has no member with this id.</summary>
        BadMember = 2,
        /// <summary>A time, a bool or an enum is not valid.</summary>
        BadArgument = 3,
        /// <summary>There are fewer senses than the crowd has rows.</summary>
        ShortArray = 4,
        /// <summary>No event has this kind.</summary>
        UnknownEvent = 5,
        /// <summary>A save is damaged, or does not fit.</summary>
        BadSave = 6,
        /// <summary>A tuning file has mistakes.</summary>
        BadTuning = 7,
        /// <summary>This file was written for another build of the library.</summary>
        WrongBuild = 8,
        /// <summary>The Rust code has panicked, and the crowd can only be disposed of.</summary>
        Panicked = 9,
        /// <summary>A member's values could not be drawn.</summary>
        SpawnFailed = 10,
        /// <summary>A member went over a limit of its chart. The others took their steps, and the events wait to be drained.</summary>
        StepFailed = 11,
    }

    /// <summary>What any call throws.</summary>
    public sealed class WalkonException : Exception
    {
        internal WalkonException(WalkonStatus status, string? message) : base(message) => Status = status;

        /// <summary>What has gone wrong.</summary>
        public WalkonStatus Status { get; }
    }

    /// <summary>A member of a crowd. It never names another member, and survives a save.</summary>
    public readonly struct MemberId : IEquatable<MemberId>
    {
        /// <summary>The id that has these <see cref="Bits"/>.</summary>
        public MemberId(ulong bits) => Bits = bits;

        /// <summary>The id as a number, to store.</summary>
        public ulong Bits { get; }

        /// <summary>Its place in the array of senses.</summary>
        public int Row => unchecked((int)Bits);

        /// <inheritdoc/>
        public bool Equals(MemberId other) => Bits == other.Bits;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is MemberId other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"{Row}v{Bits >> 32}";
        /// <summary>Whether they are the same member.</summary>
        public static bool operator ==(MemberId left, MemberId right) => left.Equals(right);
        /// <summary>Whether they are different members.</summary>
        public static bool operator !=(MemberId left, MemberId right) => !left.Equals(right);
    }

    /// <summary>An event, and the member that has emitted it.</summary>
    public readonly struct Emitted<TEvent> where TEvent : unmanaged
    {
        internal Emitted(MemberId id, TEvent emitted) => (Id, Event) = (id, emitted);

        /// <summary>The sender.</summary>
        public MemberId Id { get; }

        /// <summary>What it has emitted.</summary>
        public TEvent Event { get; }

        /// <summary>For <c>var (id, emitted)</c>.</summary>
        public void Deconstruct(out MemberId id, out TEvent emitted) => (id, emitted) = (Id, Event);
    }

    /// <summary>Owns a crowd. Use it from one thread at a time.</summary>
    public abstract class Crowd<TSenses, TEvent, TState> : IDisposable
        where TSenses : unmanaged where TEvent : unmanaged where TState : unmanaged, Enum
    {
        private readonly ulong kind;
        private ulong handle;
        private byte[] bytes = Array.Empty<byte>();
        private Emitted<TEvent>[] emitted = Array.Empty<Emitted<TEvent>>();

        private protected Crowd(ulong kind) => Check(Native.walkon_create(this.kind = kind, out handle));

        /// <summary>Frees a crowd that was not disposed of.</summary>
        ~Crowd() => Free();

        /// <summary>Frees the crowd. No exit action runs.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        /// <summary>How many senses an array must have.</summary>
        public int Rows
        {
            get
            {
                Check(Native.walkon_rows(kind, Handle, out UIntPtr rows));
                return (int)rows;
            }
        }

        /// <summary>Adds the individual that this seed and index give. It takes the lowest free row.</summary>
        public MemberId Spawn(ulong seed, ulong index)
        {
            Check(Native.walkon_spawn(kind, Handle, seed, index, out ulong id));
            return new MemberId(id);
        }

        /// <summary>Runs a member's exit actions, and removes it.</summary>
        public void Remove(MemberId id, Span<TSenses> senses) =>
            Check(Native.walkon_remove(kind, Handle, id.Bits, ref First(senses), (UIntPtr)senses.Length));

        /// <summary>The members, in the order of their rows.</summary>
        public MemberId[] Members() => Read<MemberId>(Native.walkon_members(kind, Handle, out View view), view).ToArray();

        /// <summary>Gives one member an event.</summary>
        public void Dispatch(MemberId id, TEvent given, Span<TSenses> senses) =>
            Check(Native.walkon_dispatch(kind, Handle, id.Bits, ref First(MemoryMarshal.CreateSpan(ref given, 1)), ref First(senses), (UIntPtr)senses.Length));

        /// <summary>Gives every member an event.</summary>
        public void Broadcast(TEvent given, Span<TSenses> senses) =>
            Check(Native.walkon_broadcast(kind, Handle, ref First(MemoryMarshal.CreateSpan(ref given, 1)), ref First(senses), (UIntPtr)senses.Length));

        /// <summary>Lets time pass for all, and drains. The span lasts until the next tick or drain.</summary>
        public ReadOnlySpan<Emitted<TEvent>> Tick(double seconds, Span<TSenses> senses) =>
            Keep(Read<Emitted<TEvent>>(Native.walkon_tick(kind, Handle, seconds, ref First(senses), (UIntPtr)senses.Length, out View view), view));

        /// <summary>Takes what has been emitted since the last drain. The span lasts until the next tick or drain.</summary>
        public ReadOnlySpan<Emitted<TEvent>> Drain() => Keep(Read<Emitted<TEvent>>(Native.walkon_drain(kind, Handle, out View view), view));

        /// <summary>A member's active states.</summary>
        public TState[] States(MemberId id) => Read<TState>(Native.walkon_states(kind, Handle, id.Bits, out View view), view).ToArray();

        /// <summary>Whether a member is in a state.</summary>
        public bool IsIn(MemberId id, TState state) =>
            Read<uint>(Native.walkon_states(kind, Handle, id.Bits, out View view), view).IndexOf(MemoryMarshal.Cast<TState, uint>(MemoryMarshal.CreateSpan(ref state, 1))) >= 0;

        /// <summary>A member polls once in so many seconds, or on every tick for 0. Its time runs at numerator / denominator.</summary>
        public void SetPace(MemberId id, double period, uint numerator = 1, uint denominator = 1) =>
            Check(Native.walkon_set_pace(kind, Handle, id.Bits, period, numerator, denominator));

        /// <summary>Applies the text of a tuning file to the members, and to later spawns.</summary>
        public void Tune(string file)
        {
            Span<byte> text = System.Text.Encoding.UTF8.GetBytes(file);
            Check(Native.walkon_tune(kind, Handle, ref First(text), (UIntPtr)text.Length));
        }

        /// <summary>Saves the whole crowd.</summary>
        public byte[] Save() => Read<byte>(Native.walkon_save(kind, Handle, out View view), view).ToArray();

        /// <summary>Replaces the members with those of a save. With <paramref name="mayRepair"/>, any that no longer fit their charts are repaired.</summary>
        public void Load(ReadOnlySpan<byte> save, bool mayRepair = false) =>
            Check(Native.walkon_load(kind, Handle, ref MemoryMarshal.GetReference(save), (UIntPtr)save.Length, mayRepair ? 1u : 0u));

        /// <summary>After loading a save from before a patch: empties the pools, and gives members the places that their states claim. Returns whether all got them.</summary>
        public bool Reclaim(Span<TSenses> senses) =>
            Read<byte>(Native.walkon_reclaim(kind, Handle, ref First(senses), (UIntPtr)senses.Length, out View view), view)[0] != 0;

        private protected T ReadParams<T>(MemberId id) where T : unmanaged =>
            Read<T>(Native.walkon_params(kind, Handle, id.Bits, out View view), view)[0];

        private ulong Handle => handle != 0 ? handle : throw new ObjectDisposedException(GetType().Name);

        private void Free()
        {
            if (handle != 0) _ = Native.walkon_destroy(kind, handle);
            handle = 0;
        }

        private static ref byte First<T>(Span<T> items) where T : unmanaged => ref MemoryMarshal.GetReference(MemoryMarshal.AsBytes(items));

        private void Check(WalkonStatus status)
        {
            // Otherwise the finalizer could run during a crowd's last call.
            GC.KeepAlive(this);
            if (status != WalkonStatus.Ok) throw new WalkonException(status, Marshal.PtrToStringUTF8(Native.walkon_error()));
        }

        private Span<T> Read<T>(WalkonStatus status, View view) where T : unmanaged
        {
            Check(status);
            int size = checked((int)view.Size);
            if (bytes.Length < size) bytes = new byte[Math.Max(size, 2 * bytes.Length)];
            Marshal.Copy(view.Data, bytes, 0, size);
            GC.KeepAlive(this);
            return MemoryMarshal.Cast<byte, T>(bytes.AsSpan(0, size));
        }

        // The game may ask about states while it goes through the events.
        private ReadOnlySpan<Emitted<TEvent>> Keep(Span<Emitted<TEvent>> events)
        {
            if (emitted.Length < events.Length) emitted = new Emitted<TEvent>[2 * events.Length];
            events.CopyTo(emitted);
            return emitted.AsSpan(0, events.Length);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct View
    {
        public readonly IntPtr Data;
        public readonly UIntPtr Size;
    }

    internal static class Native
    {
        private const string Library = "$LIBRARY";

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr walkon_error();
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_create(ulong kind, out ulong crowd);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_destroy(ulong kind, ulong crowd);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_spawn(ulong kind, ulong crowd, ulong seed, ulong index, out ulong id);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_remove(ulong kind, ulong crowd, ulong id, ref byte senses, UIntPtr rows);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_rows(ulong kind, ulong crowd, out UIntPtr rows);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_members(ulong kind, ulong crowd, out View ids);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_dispatch(ulong kind, ulong crowd, ulong id, ref byte given, ref byte senses, UIntPtr rows);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_broadcast(ulong kind, ulong crowd, ref byte given, ref byte senses, UIntPtr rows);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_tick(ulong kind, ulong crowd, double dt, ref byte senses, UIntPtr rows, out View events);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_drain(ulong kind, ulong crowd, out View events);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_states(ulong kind, ulong crowd, ulong id, out View states);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_params(ulong kind, ulong crowd, ulong id, out View values);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_set_pace(ulong kind, ulong crowd, ulong id, double period, uint numerator, uint denominator);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_tune(ulong kind, ulong crowd, ref byte file, UIntPtr size);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_save(ulong kind, ulong crowd, out View save);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_load(ulong kind, ulong crowd, ref byte save, UIntPtr size, uint mayRepair);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern WalkonStatus walkon_reclaim(ulong kind, ulong crowd, ref byte senses, UIntPtr rows, out View hasAll);
    }
