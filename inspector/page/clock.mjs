// Writes and reads times: as they are in the trace, or as the time of day.

const DAY = 86_400;

export class Clock {
    /** @param {number | null} timeOfDay What it is when the trace's time is zero. @param {number} start The first time in the trace. */
    constructor(timeOfDay, start) {
        this.timeOfDay = timeOfDay;
        this.start = start;
        this.example = timeOfDay === null ? "2:05.3 or 1:30:00" : "16:30 or 16:30:05";
    }

    /** Such as `2:05.300`, with hours if there are any. A time of day always has them, and `+1d` after midnight. @param {number} time */
    text(time) {
        const milliseconds = Math.round((time + (this.timeOfDay ?? 0)) * 1000);
        const [hours, minutes] = [Math.floor(milliseconds / 3_600_000), Math.floor(milliseconds / 60_000) % 60];
        const seconds = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0");
        const rest = `${String(minutes).padStart(2, "0")}:${seconds}`;
        if (this.timeOfDay === null) return hours ? `${hours}:${rest}` : `${minutes}:${seconds}`;
        return `${String(hours % 24).padStart(2, "0")}:${rest}${hours < 24 ? "" : ` +${Math.floor(hours / 24)}d`}`;
    }

    /** A time of day may leave out its seconds and its day, and any other time its hours and minutes. @param {string} text */
    read(text) {
        const match = /^(\d+(?::[0-5]?\d){0,2}(?:\.\d+)?)(?:\s*\+(\d+)d)?$/.exec(text.trim());
        if (!match) return undefined;
        const [fields, days] = [match[1].split(":").map(Number), Number(match[2] ?? 0)];
        const amount = fields.reduce((sum, field) => sum * 60 + field);
        if (this.timeOfDay === null) return amount + days * DAY;
        const time = amount * 60 ** (3 - fields.length) + days * DAY - this.timeOfDay;
        // Without a day, it is the first such time in the trace.
        return match[2] ? time : time + DAY * Math.max(0, Math.ceil((this.start - time - 0.001) / DAY));
    }
}
