import dynamic from "next/dynamic";

const loading = () => null;

export const ToolResult = dynamic(() => import("./tool-result").then((file) => file.ToolResult), { loading });
export const Receipt = dynamic(() => import("./tool-result").then((file) => file.Receipt), { loading });
