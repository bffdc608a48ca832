using System;
using Items = System.Collections.Generic.List<int>;

namespace Shop.Sales
{
    public enum Gear { Low, High }

    public record Line(string Id, int Count);

    /// <summary>A cart.</summary>
    [Serializable]
    public class Cart : Base
    {
        private const int Most = 9, Least = 0;
        public Items Items { get { return items; } set => items = value; }
        public int Size => Items.Count;

        public async Task<int> Total(int tax = 0, params string[] codes)
        {
            var sum = 0;
            foreach (var item in this.Items)
            {
                try { sum += await Price(item: item); }
                catch (Exception error) { throw new InvalidOperationException($"at {item}", error); }
            }
            return Items.Find(x => x > sum);
        }
    }
}
