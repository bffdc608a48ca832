import { useState } from "react";

export const List = <T,>({ items }: { items: T[] }) => {
  const [open, setOpen] = useState(false);
  return <ul onClick={() => setOpen(!open)}>{items.map((item) => <li>{`${item}`}</li>)}</ul>;
};

export default function App() {
  return <List items={[1]} />;
}
